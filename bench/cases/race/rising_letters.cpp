#include <bits/stdc++.h>
using namespace std;

int n;
vector<vector<pair<int, int>>> edges;
vector<signed char> memo;
int grundy(int mine, int yours, int last) {
    signed char& slot = memo[(mine * n + yours) * 26 + last];
    if (slot >= 0) return slot;
    bitset<128> seen;
    for (auto [to, letter] : edges[mine])
        if (letter >= last) seen[grundy(yours, to, letter)] = true;
    for (slot = 0; seen[slot];) slot++;
    return slot;
}
int main(int, char** v) {
    n = atoi(strchr(v[5], '=') + 1);
    edges.resize(n);
    for (int u = 0; u < n; u++)
        for (int to = u + 1; to < n; to++)
            if ((u * 7 + to * to) % 11 < 2) edges[u].push_back({to, (u * to + to) % 26});
    memo.assign(n * n * 26, -1);
    printf("%d\n", grundy(atoi(v[1]), atoi(v[2]), atoi(v[3])));
}
