#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[5], '=') + 1), side = n + 1;
    vector<array<int, 3>> skill(n);
    for (int i = 0; i < n; i++)
        for (int q = 0; q < 3; q++) skill[i][q] = (i * i * (q + 3) + 11 * i + q) % 40;
    vector<int> dp(side * side * side);
    for (int a = n; a >= 0; a--)
        for (int b = n; b >= 0; b--)
            for (int c = n; c >= 0; c--) {
                int at = (a * side + b) * side + c, best = INT_MIN;
                auto pick = [&](int s, int to) { best = max(best, s >= 36 ? s + dp[to] : s - dp[to]); };
                if (a < n) pick(skill[a][0], at + side * side);
                if (b < n) pick(skill[b][1], at + side);
                if (c < n) pick(skill[c][2], at + 1);
                dp[at] = best == INT_MIN ? 0 : best;
            }
    printf("%d\n", dp[0]);
}
