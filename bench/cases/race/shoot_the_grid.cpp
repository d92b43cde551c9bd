#include <bits/stdc++.h>
using namespace std;

short memo[48][48][48][48];
int field[48][48];
int grundy(int t, int b, int l, int r) {
    short& slot = memo[t][b][l][r];
    if (slot >= 0) return slot;
    bitset<2048> seen;
    for (int i = t; i < b; i++)
        for (int j = l; j < r; j++) {
            if (field[i][j] == 0) seen[grundy(t, i, l, r) ^ grundy(i + 1, b, l, r)] = 1;
            else if (field[i][j] == 1) seen[grundy(t, b, l, j) ^ grundy(t, b, j + 1, r)] = 1;
            else seen[grundy(t, i, l, j) ^ grundy(t, i, j + 1, r) ^ grundy(i + 1, b, l, j) ^ grundy(i + 1, b, j + 1, r)] = 1;
        }
    for (slot = 0; seen[slot];) slot++;
    return slot;
}
int main(int, char** v) {
    int n = atoi(v[2]);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) field[r][c] = (r * r + 5 * c + r * c) % 7 % 3;
    memset(memo, -1, sizeof memo);
    printf("%d\n", grundy(0, n, 0, n));
}
