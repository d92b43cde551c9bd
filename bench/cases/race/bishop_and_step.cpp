#include <bits/stdc++.h>
using namespace std;

short g[1001][901];
int seen[4096];
int main(int, char** v) {
    int X = atoi(v[1]), Y = atoi(v[2]), stamp = 0;
    for (int x = 0; x <= X; x++)
        for (int y = 0; y <= 900; y++) {
            stamp++;
            for (int k = 1; k <= min(x, y); k++) seen[g[x - k][y - k]] = stamp;
            for (int k = 1; k <= x && y + k <= 900; k++) seen[g[x - k][y + k]] = stamp;
            if (y) seen[g[x][y - 1]] = stamp;
            while (seen[g[x][y]] == stamp) g[x][y]++;
        }
    printf("%d\n", g[X][Y]);
}
