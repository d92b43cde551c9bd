#include <bits/stdc++.h>
using namespace std;

map<pair<int, unsigned long long>, int> memo;
int grundy(int stones, unsigned long long taken) {
    if (auto it = memo.find({stones, taken}); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (int k = 1; k <= stones; k++) {
        if (k < 64 && taken >> k & 1) continue;
        int rest = stones - k;
        unsigned long long now = k <= rest ? taken | 1ull << k : taken;
        seen |= 1ull << grundy(rest, rest < 63 ? now & ((2ull << rest) - 1) : now);
    }
    return memo[{stones, taken}] = __builtin_ctzll(~seen);
}
int main(int, char** v) { printf("%d\n", grundy(atoi(v[1]), 0)); }
