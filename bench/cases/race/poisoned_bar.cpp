#include <bits/stdc++.h>
using namespace std;

unsigned char g[64][64][64][64];
int main(int, char** v) {
    int A, B, C, D, seen[256] = {}, stamp = 0;
    sscanf(v[1], "%d,%d,%d,%d", &A, &B, &C, &D);
    for (int a = 0; a <= A; a++)
        for (int b = 0; b <= B; b++)
            for (int c = 0; c <= C; c++)
                for (int d = 0; d <= D; d++) {
                    stamp++;
                    for (int x = a / 2; x < a; x++) seen[g[x][b][c][d]] = stamp;
                    for (int x = b / 2; x < b; x++) seen[g[a][x][c][d]] = stamp;
                    for (int x = c / 2; x < c; x++) seen[g[a][b][x][d]] = stamp;
                    for (int x = d / 2; x < d; x++) seen[g[a][b][c][x]] = stamp;
                    while (seen[g[a][b][c][d]] == stamp) g[a][b][c][d]++;
                }
    printf("%d\n", g[A][B][C][D]);
}
