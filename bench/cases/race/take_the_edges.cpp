#include <bits/stdc++.h>
using namespace std;

vector<pair<int, int>> all;
unordered_map<int, int> memo;
int grundy(int edges) {
    if (auto it = memo.find(edges); it != memo.end()) return it->second;
    unsigned seen = 0;
    int n = all.size();
    for (int gone = 0; gone < n; gone++) {
        if (!(edges >> gone & 1)) continue;
        int rest = edges ^ 1 << gone, after = rest, degree[32] = {};
        for (int e = 0; e < n; e++)
            if (rest >> e & 1) degree[all[e].first]++, degree[all[e].second]++;
        for (int e = 0; e < n; e++)
            for (int w : {all[e].first, all[e].second})
                if ((w == all[gone].first || w == all[gone].second) && degree[w] == 1) after &= ~(1 << e);
        seen |= 1u << grundy(after);
    }
    return memo[edges] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    int n = atoi(v[1]);
    set<pair<int, int>> edges;
    for (int u = 0; u < n; u++)
        for (int step : {1, 3}) edges.insert({min(u, (u + step) % n), max(u, (u + step) % n)});
    all.assign(edges.begin(), edges.end());
    all.resize(21);
    printf("%d\n", grundy((1 << 21) - 1));
}
