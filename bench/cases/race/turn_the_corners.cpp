#include <bits/stdc++.h>
using namespace std;

int g[300][300], seen[1024];
int main(int, char** v) {
    int X = atoi(v[1]), Y = atoi(v[2]), stamp = 0;
    for (int x = 0; x <= X; x++)
        for (int y = 0; y <= Y; y++) {
            stamp++;
            for (int a = 0; a < x; a++)
                for (int b = 0; b < y; b++) seen[g[a][y] ^ g[x][b] ^ g[a][b]] = stamp;
            while (seen[g[x][y]] == stamp) g[x][y]++;
        }
    printf("%d\n", g[X][Y]);
}
