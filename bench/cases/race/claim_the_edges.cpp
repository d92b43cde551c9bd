#include <bits/stdc++.h>
using namespace std;

vector<pair<int, int>> edges;
unordered_map<long long, bool> memo;
bool closes_triangle(int mine, int edge) {
    int around[8] = {};
    for (size_t e = 0; e < edges.size(); e++)
        if (mine >> e & 1) around[edges[e].first] |= 1 << edges[e].second, around[edges[e].second] |= 1 << edges[e].first;
    return around[edges[edge].first] & around[edges[edge].second];
}
bool wins(int mine, int yours) {
    long long key = (long long)mine << 28 | yours;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    for (size_t e = 0; e < edges.size(); e++)
        if (!((mine | yours) >> e & 1) && !closes_triangle(mine, e) && !wins(yours, mine | 1 << e)) return memo[key] = true;
    return memo[key] = false;
}
int main(int, char** v) {
    for (int u = 0, n = atoi(v[1]); u < n; u++)
        for (int w = u + 1; w < n; w++) edges.push_back({u, w});
    edges.resize(atoi(v[2]));
    puts(wins(0, 0) ? "win" : "lose");
}
