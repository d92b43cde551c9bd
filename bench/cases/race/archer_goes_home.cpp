#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int X = atoi(v[1]), Y = atoi(v[2]), stamp = 0;
    vector g(X + 1, vector<int>(Y + 1));
    vector<int> seen(2 * (X + Y) + 2);
    for (int x = 0; x <= X; x++)
        for (int y = 0; y <= Y; y++) {
            stamp++;
            for (auto [dx, dy] : {pair{0, 1}, {2, 1}, {1, 2}})
                for (int a = x - dx, b = y - dy; a >= 0 && b >= 0; a -= dx, b -= dy) seen[g[a][b]] = stamp;
            while (seen[g[x][y]] == stamp) g[x][y]++;
        }
    printf("%d\n", g[X][Y]);
}
