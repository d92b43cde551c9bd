#include <bits/stdc++.h>
using namespace std;

unordered_map<long long, int> memo;
int grundy(array<int, 3> piles) {
    sort(piles.begin(), piles.end());
    long long key = (long long)piles[0] << 40 | (long long)piles[1] << 20 | piles[2];
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    int total = piles[0] + piles[1] + piles[2], seen = 0;
    for (int i = 0; i < 3; i++)
        if (piles[i])
            for (int taken : {total % piles[i], piles[i] / 2})
                if (taken) {
                    auto after = piles;
                    after[i] -= taken;
                    seen |= 1 << grundy(after);
                }
    return memo[key] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    array<int, 3> piles;
    sscanf(v[1], "%d,%d,%d", &piles[0], &piles[1], &piles[2]);
    printf("%d\n", grundy(piles));
}
