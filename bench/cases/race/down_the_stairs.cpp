#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[3], '=') + 1);
    vector<vector<int>> graph(n);
    long long state = 12345;
    for (int u = 0; u < n - 1; u++)
        for (int k = 0; k < 4; k++) {
            state = (state * 1103515245 + 12345) % (1LL << 31);
            graph[u].push_back(min<long long>(n - 1, u + 1 + state / 256 % 1000));
        }
    vector<int> g(n);
    for (int u = n - 1; u >= 0; u--) {
        int seen = 0;
        for (int to : graph[u]) seen |= 1 << g[to];
        g[u] = __builtin_ctz(~seen);
    }
    printf("%d\n", g[atoi(v[1])]);
}
