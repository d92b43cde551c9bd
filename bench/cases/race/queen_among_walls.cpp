#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int R = atoi(v[1]), C = atoi(v[2]);
    vector<vector<int>> g(R + 1, vector<int>(C + 1));
    vector<int> seen(3 * (R + C) + 9);
    int stamp = 0;
    for (int r = 0; r <= R; r++)
        for (int c = 0; c <= C; c++) {
            stamp++;
            for (auto [dr, dc] : {pair{-1, 0}, {0, -1}, {-1, -1}})
                for (int i = r + dr, j = c + dc; i >= 0 && j >= 0 && (i * 17 + j * 29 + i * j) % 97; i += dr, j += dc)
                    seen[g[i][j]] = stamp;
            while (seen[g[r][c]] == stamp) g[r][c]++;
        }
    printf("%d\n", g[R][C]);
}
