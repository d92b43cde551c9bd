#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[4], '=') + 1);
    vector<vector<int>> apples(n, vector<int>(n)), dp(n, vector<int>(n));
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) apples[r][c] = (r * 31 + c * c * 7 + r * c) % 101;
    for (int r = n - 1; r >= 0; r--)
        for (int c = n - 1; c >= 0; c--) {
            if (r == n - 1 && c == n - 1) continue;
            int best = INT_MIN;
            for (int i = r + 1; i <= min(r + 20, n - 1); i++) best = max(best, apples[i][c] - dp[i][c]);
            for (int j = c + 1; j <= min(c + 20, n - 1); j++) best = max(best, apples[r][j] - dp[r][j]);
            dp[r][c] = best;
        }
    printf("%d\n", dp[atoi(v[1])][atoi(v[2])]);
}
