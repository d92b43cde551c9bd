#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int X = atoi(v[1]), Y = atoi(v[2]), stamp = 0;
    vector g(X + 1, vector<int>(Y + 1));
    vector<int> seen(2 * (X + Y) + 2);
    for (int x = 0; x <= X; x++)
        for (int y = 0; y <= Y; y++) {
            stamp++;
            for (int a = 0; a < x; a++) seen[g[a][y]] = stamp;
            for (int b = 0; b < y; b++) seen[g[x][b]] = stamp;
            for (int k = 1; k <= min(x, y); k += 2) seen[g[x - k][y - k]] = stamp;
            while (seen[g[x][y]] == stamp) g[x][y]++;
        }
    printf("%d\n", g[X][Y]);
}
