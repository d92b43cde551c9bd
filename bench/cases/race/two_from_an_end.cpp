#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[2]);
    vector<int> before(n + 1);
    for (int i = 0; i < n; i++) before[i + 1] = before[i] + (7LL * i * i + 3 * i) % 101 - 20;
    vector<vector<int>> best(n + 1, vector<int>(n + 1));
    for (int lo = n - 1; lo >= 0; lo--)
        for (int hi = lo + 1; hi <= n; hi++) {
            int most = INT_MIN;
            for (int k = 1; k <= min(2, hi - lo); k++) {
                most = max(most, before[lo + k] - before[lo] - best[lo + k][hi]);
                most = max(most, before[hi] - before[hi - k] - best[lo][hi - k]);
            }
            best[lo][hi] = most;
        }
    printf("%d\n", best[0][n]);
}
