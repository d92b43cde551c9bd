#include <bits/stdc++.h>
using namespace std;

int g[1001][1001], seen[4096];
int main(int, char** v) {
    int R = atoi(v[1]), C = atoi(v[2]), stamp = 0;
    for (int r = 1; r <= R; r++)
        for (int c = 1; c <= C; c++) {
            stamp++;
            for (int top = 1; top <= r / 2; top++) seen[g[top][c] ^ g[max(r - top - 1, 1)][c]] = stamp;
            for (int left = 1; left <= c / 2; left++) seen[g[r][left] ^ g[max(r - 1, 1)][c - left]] = stamp;
            while (seen[g[r][c]] == stamp) g[r][c]++;
        }
    printf("%d\n", g[R][C]);
}
