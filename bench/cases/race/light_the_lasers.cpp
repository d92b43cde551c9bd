#include <bits/stdc++.h>
using namespace std;

short memo[46][46][46][46];
int kind[64][64];
int grundy(int r0, int c0, int r1, int c1) {
    if (r0 == r1 || c0 == c1) return 0;
    short& slot = memo[r0][c0][r1][c1];
    if (slot) return slot - 1;
    bitset<1024> seen;
    for (int r = r0; r < r1; r++)
        for (int c = c0; c < c1; c++) {
            if (kind[r][c] == 0) seen[grundy(r0, c0, r, c1) ^ grundy(r + 1, c0, r1, c1)] = 1;
            else if (kind[r][c] == 1) seen[grundy(r0, c0, r1, c) ^ grundy(r0, c + 1, r1, c1)] = 1;
            else seen[grundy(r0, c0, r, c) ^ grundy(r0, c + 1, r, c1) ^ grundy(r + 1, c0, r1, c) ^ grundy(r + 1, c + 1, r1, c1)] = 1;
        }
    int g = 0;
    while (seen[g]) g++;
    slot = g + 1;
    return g;
}
int main(int, char** v) {
    for (int r = 0; r < 64; r++)
        for (int c = 0; c < 64; c++) kind[r][c] = (r * r + 5 * c + r * c) % 7 % 3;
    printf("%d\n", grundy(0, 0, atoi(v[3]), atoi(v[4])));
}
