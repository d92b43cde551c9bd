#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[2]);
    vector<int> before(n + 1);
    for (int i = 0; i < n; i++) before[i + 1] = before[i] + (13LL * i * i + 7 * i) % 300 - 90;
    vector<vector<int>> dp(n + 1, vector<int>(n + 1));
    for (int l = n - 1; l >= 0; l--)
        for (int r = l + 1; r <= n; r++) {
            int best = INT_MIN;
            for (int k = 1; k <= min(3, r - l); k++)
                best = max({best, before[l + k] - before[l] - dp[l + k][r], before[r] - before[r - k] - dp[l][r - k]});
            dp[l][r] = best;
        }
    printf("%d\n", dp[0][n]);
}
