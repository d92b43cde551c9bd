#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
vector<pair<int, int>> at[32];
unordered_map<u64, int> memo[32];
int grundy(int here, u64 burnt) {
    if (auto it = memo[here].find(burnt); it != memo[here].end()) return it->second;
    int seen = 0;
    for (auto [to, bridge] : at[here])
        if (!(burnt >> bridge & 1)) seen |= 1 << grundy(to, burnt | 1ull << bridge);
    return memo[here][burnt] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    for (int a = 0, bridge = 0; a < atoi(v[1]); a++)
        for (int b = 0; b < a; b++)
            if ((a * a + 3 * b) % 7 < 2 || a == b + 1) at[a].push_back({b, bridge}), at[b].push_back({a, bridge++});
    printf("%d\n", grundy(0, 0));
}
