#include <bits/stdc++.h>
using namespace std;

using Ropes = vector<pair<int, int>>;
map<Ropes, int> memo;
Ropes hanging(const Ropes& ropes) {
    vector<int> near_[32], stack = {0};
    for (auto [a, b] : ropes) near_[a].push_back(b), near_[b].push_back(a);
    bool seen[32] = {true};
    while (!stack.empty()) {
        int at = stack.back();
        stack.pop_back();
        for (int knot : near_[at])
            if (!seen[knot]) seen[knot] = true, stack.push_back(knot);
    }
    Ropes kept;
    for (auto rope : ropes)
        if (seen[rope.first]) kept.push_back(rope);
    return kept;
}
int grundy(const Ropes& ropes) {
    if (auto it = memo.find(ropes); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < ropes.size(); i++) {
        Ropes rest = ropes;
        rest.erase(rest.begin() + i);
        seen |= 1ull << grundy(hanging(rest));
    }
    return memo[ropes] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    int n = atoi(v[1]);
    Ropes ropes;
    for (int i = 0; i < n; i++) ropes.push_back({i / 2, (i * 7 + 3) % (n / 2 + 1)});
    printf("%d\n", grundy(ropes));
}
