#include <bits/stdc++.h>
using namespace std;

vector<vector<array<int, 2>>> roads;
unordered_map<long long, int> memo;
int grundy(int here, int before, int purse) {
    long long key = (here * 4096LL + before + 1) * 65536 + purse;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (auto [there, toll] : roads[here])
        if (there != before && toll <= purse) seen |= 1ull << grundy(there, here, purse - toll);
    return memo[key] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    int n = atoi(strchr(v[5], '=') + 1);
    roads.resize(n);
    for (int u = 0; u < n; u++)
        for (int k = 1; k <= 3; k++) {
            int w = (u * (2 * k + 1) + k * k) % n, toll = (u + k) % 5 + 1;
            roads[u].push_back({w, toll}), roads[w].push_back({u, toll});
        }
    printf("%d\n", grundy(0, -1, atoi(v[3])));
}
