#include <bits/stdc++.h>
using namespace std;

int n;
vector<vector<pair<int, int>>> graph;
vector<signed char> memo;

int grundy(int mine, int theirs, int least) {
    signed char& known = memo[(size_t(mine) * n + theirs) * 24 + least];
    if (known >= 0) return known;
    int seen = 0;
    for (auto [to, letter] : graph[mine])
        if (letter >= least) seen |= 1 << grundy(theirs, to, letter);
    return known = __builtin_ctz(~seen);
}

int main(int, char** v) {
    n = atoi(strchr(v[5], '=') + 1);
    graph.resize(n);
    for (long long u = 0; u < n; u++)
        for (int k = 1; k < 7; k++) {
            int to = u + 1 + (u * u * k + 3 * k) % 23;
            if (to < n) graph[u].push_back({to, (u * 7 + to * k) / 3 % 4 + u * 20 / n});
        }
    memo.assign(size_t(n) * n * 24, -1);
    printf("%d\n", grundy(atoi(v[1]), atoi(v[2]), atoi(v[3])));
}
