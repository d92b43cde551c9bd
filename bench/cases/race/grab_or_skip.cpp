#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[2]), k = atoi(v[3]);
    vector<int> coins(n);
    for (int i = 0, power = 1; i < n; i++, power = power * 3 % 101) coins[i] = power - 40;
    vector<array<array<int, 4>, 4>> best((n + 1) * (n + 1));
    auto at = [&](int lo, int hi) -> auto& { return best[lo * (n + 1) + hi]; };
    for (int lo = n - 1; lo >= 0; lo--)
        for (int hi = lo + 1; hi <= n; hi++)
            for (int both = 0; both <= 2 * k; both++)
                for (int mine = max(0, both - k); mine <= min(k, both); mine++) {
                    int yours = both - mine;
                    int b = max(coins[lo] - at(lo + 1, hi)[yours][mine], coins[hi - 1] - at(lo, hi - 1)[yours][mine]);
                    at(lo, hi)[mine][yours] = mine ? max(b, -at(lo, hi)[yours][mine - 1]) : b;
                }
    printf("%d\n", at(0, n)[k][k]);
}
