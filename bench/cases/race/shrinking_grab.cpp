#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<vector<short>> g(n + 1, vector<short>(n + 1));
    vector<int> seen(n + 2);
    for (int stones = 1, stamp = 0; stones <= n; stones++)
        for (int most = 1; most <= n - stones || (stones == n && most <= n); most++) {
            stamp++;
            for (int take = 1; take <= min(stones, most); take++)
                if (take % 5) seen[g[stones - take][take]] = stamp;
            while (seen[g[stones][most]] == stamp) g[stones][most]++;
        }
    printf("%d\n", g[n][atoi(v[2])]);
}
