#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[4], '=') + 1);
    vector best(n, vector<int>(n));
    auto gain = [&](int r, int c) { return (r * r + 7 * c + r * c) % 19 - 6 - best[r][c]; };
    for (int r = n - 1; r >= 0; r--)
        for (int c = n - 1; c >= 0; c--) {
            int most = INT_MIN;
            if (r + 1 < n) most = max(most, gain(r + 1, c));
            if (c + 1 < n) most = max(most, gain(r, c + 1));
            if (r + 1 < n && c + 1 < n) most = max(most, gain(r + 1, c + 1));
            best[r][c] = most == INT_MIN ? 0 : most;
        }
    printf("%d\n", best[0][0]);
}
