#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[2]);
    vector<int> c(n + 2);
    for (int i = 1; i <= n; i++) c[i] = (1ll * i * i * 11 + i) % 53;
    vector best(n + 3, vector<int>(n + 2));
    for (int i = n; i >= 1; i--)
        for (int j = i; j <= n; j++) {
            int most = max(c[i] - best[i + 1][j], c[j] - best[i][j - 1]);
            if (i < j) most = max({most, c[i] + c[i + 1] - 5 - best[i + 2][j], c[j] + c[j - 1] - 5 - best[i][j - 2]});
            best[i][j] = most;
        }
    printf("%d\n", best[1][n]);
}
