#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int X = atoi(v[1]), Y = atoi(v[2]), stamp = 0;
    vector<vector<int>> g(X + 1, vector<int>(Y + 1));
    vector<int> seen(X + Y + 2);
    for (int x = 0; x <= X; x++)
        for (int y = 0; y <= Y; y++) {
            stamp++;
            for (int to = 0; to < x; to++)
                if (to != y && (to + y) % 16) seen[g[to][y]] = stamp;
            for (int to = 0; to < y; to++)
                if (to != x && (x + to) % 16) seen[g[x][to]] = stamp;
            while (seen[g[x][y]] == stamp) g[x][y]++;
        }
    printf("%d\n", g[X][Y]);
}
