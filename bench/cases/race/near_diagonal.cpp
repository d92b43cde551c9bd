#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int A = atoi(v[1]), B = atoi(v[2]), stamp = 0;
    vector<vector<int>> g(A + 1, vector<int>(B + 1));
    vector<int> seen(5 * (A + B) + 9);
    for (int a = 0; a <= A; a++)
        for (int b = 0; b <= B; b++) {
            stamp++;
            for (int i = 0; i < a; i++) seen[g[i][b]] = stamp;
            for (int j = 0; j < b; j++) seen[g[a][j]] = stamp;
            for (int i = 1; i <= min(a, b + 1); i++)
                for (int j = max(i - 1, 1); j <= min(i + 1, b); j++) seen[g[a - i][b - j]] = stamp;
            while (seen[g[a][b]] == stamp) g[a][b]++;
        }
    printf("%d\n", g[A][B]);
}
