#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int A = atoi(v[1]), B = atoi(v[2]), stamp = 0;
    vector<vector<int>> g(A + 1, vector<int>(B + 1));
    vector<int> seen(4 * (A + B) + 8);
    for (int a = 0; a <= A; a++)
        for (int b = 0; b <= B; b++) {
            stamp++;
            for (int few = 0; few < 4; few++) {
                for (int x = 0; few <= b && x < a + (few > 0); x++) seen[g[x][b - few]] = stamp;
                for (int y = 0; few <= a && y < b + (few > 0); y++) seen[g[a - few][y]] = stamp;
            }
            while (seen[g[a][b]] == stamp) g[a][b]++;
        }
    printf("%d\n", g[A][B]);
}
