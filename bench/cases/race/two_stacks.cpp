#include <bits/stdc++.h>
using namespace std;

const int N = 4000;
int coins[2][N], dp[N + 1][N + 1];
int main(int, char** v) {
    for (int s = 1; s <= 2; s++)
        for (int i = 0; i < N; i++) coins[s - 1][i] = (i * i + 17 * s * i + s) % 199 - 60;
    for (int i = N; i >= 0; i--)
        for (int j = N; j >= 0; j--) {
            if (i == N && j == N) continue;
            int best = INT_MIN, a = 0, b = 0;
            for (int k = 1; k <= 3; k++) {
                if (i + k <= N) a += coins[0][i + k - 1], best = max(best, a - dp[i + k][j]);
                if (j + k <= N) b += coins[1][j + k - 1], best = max(best, b - dp[i][j + k]);
            }
            dp[i][j] = best;
        }
    printf("%d\n", dp[atoi(v[1])][atoi(v[2])]);
}
