#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<char> g(n + 1);
    for (int i = 1; i <= n; i++) {
        int seen = 1 << g[i - 1];
        for (int to : {i / 2, (i + 1) / 2, i / 3, (i + 2) / 3})
            if (to < i) seen |= 1 << g[to];
        g[i] = __builtin_ctz(~seen);
    }
    printf("%d\n", g[n]);
}
