#include <bits/stdc++.h>
using namespace std;

short g[1500][1500];
int seen[8192];
int main(int, char** v) {
    int X = atoi(v[1]), Y = atoi(v[2]), stamp = 0;
    for (int x = 0; x <= X; x++)
        for (int y = 0; y <= Y; y++) {
            stamp++;
            for (auto [dx, dy] : {pair{1, 0}, {0, 1}, {3, 1}, {1, 3}})
                for (int i = x - dx, j = y - dy; i >= 0 && j >= 0; i -= dx, j -= dy) seen[g[i][j]] = stamp;
            while (seen[g[x][y]] == stamp) g[x][y]++;
        }
    printf("%d\n", g[X][Y]);
}
