#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int w = atoi(v[1]), h = atoi(v[2]), stamp = 0;
    vector<vector<short>> value(w + 1, vector<short>(h + 1));
    vector<int> seen(w + h + 2);
    for (int x = 0; x <= w; x++)
        for (int y = 0; y <= h; y++) {
            stamp++;
            for (int a = x - 1, b = y - 2; a >= 0 && b >= 0; a--, b -= 2) seen[value[a][b]] = stamp;
            for (int a = x - 2, b = y - 1; a >= 0 && b >= 0; a -= 2, b--) seen[value[a][b]] = stamp;
            if (x) seen[value[x - 1][y]] = stamp;
            while (seen[value[x][y]] == stamp) value[x][y]++;
        }
    printf("%d\n", value[w][h]);
}
