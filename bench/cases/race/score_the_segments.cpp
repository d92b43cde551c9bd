#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[2]);
    vector<int> cards(n);
    for (int i = 0; i < n; i++) cards[i] = (i * i * 41 + 9 * i) % 1009;
    vector<vector<int>> best(n + 1, vector<int>(n + 1));
    for (int lo = n - 1; lo >= 0; lo--)
        for (int hi = lo + 1; hi <= n; hi++) {
            int most = INT_MIN;
            for (int i = lo, least = INT_MAX; i < hi; i++) least = min(least, cards[i]), most = max(most, least - best[i + 1][hi]);
            for (int i = hi - 1, least = INT_MAX; i >= lo; i--) least = min(least, cards[i]), most = max(most, least - best[lo][i]);
            best[lo][hi] = most;
        }
    printf("%d\n", best[0][n]);
}
