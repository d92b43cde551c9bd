#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int A = atoi(v[1]), B = atoi(v[2]), stamp = 0;
    vector<vector<int>> g(A + 1, vector<int>(B + 1));
    vector<int> seen(4 * (A + B) + 2);
    for (int a = 0; a <= A; a++)
        for (int b = 0; b <= B; b++) {
            stamp++;
            for (auto [p, q] : {pair{1, 0}, {0, 1}, {1, 1}, {1, 2}, {2, 1}})
                for (int x = a - p, y = b - q; x >= 0 && y >= 0; x -= p, y -= q) seen[g[x][y]] = stamp;
            while (seen[g[a][b]] == stamp) g[a][b]++;
        }
    printf("%d\n", g[A][B]);
}
