#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[4], '=') + 1);
    const int dr[] = {1, 0, 2, 1}, dc[] = {0, 1, 1, 2};
    vector<vector<char>> g(n, vector<char>(n));
    for (int r = n - 1; r >= 0; r--)
        for (int c = n - 1; c >= 0; c--) {
            int seen = 0;
            for (int k = 0; k < 4; k++) {
                int a = r + dr[k], b = c + dc[k];
                if (a < n && b < n && (a * 31 + b * 17 + a * b) % 11 != 3) seen |= 1 << g[a][b];
            }
            g[r][c] = __builtin_ctz(~seen);
        }
    printf("%d\n", g[0][0]);
}
