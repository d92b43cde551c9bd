#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[3], '=') + 1);
    vector<int> strength(n), best(1 << n);
    for (int i = 0; i < n; i++) strength[i] = (7 * i * i + 3 * i) % 19 + 1;
    for (int fed = (1 << n) - 2; fed >= 0; fed--) {
        int round = __builtin_popcount(fed) + 1, most = INT_MIN;
        for (int i = 0; i < n; i++) {
            if (fed >> i & 1) continue;
            int rival = 0;
            for (int j : {i - 1, i + 1})
                if (0 <= j && j < n && !(fed >> j & 1)) rival = max(rival, strength[j]);
            most = max(most, strength[i] * round - rival - best[fed | 1 << i]);
        }
        best[fed] = most;
    }
    printf("%d\n", best[0]);
}
