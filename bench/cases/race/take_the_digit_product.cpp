#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 1);
    for (int i = 1; i <= n; i++) {
        int product = 1, seen = 0;
        for (int rest = i; rest; rest /= 10) product *= max(1, rest % 10);
        for (int take : {1, product, i % 100})
            if (0 < take && take <= i) seen |= 1 << g[i - take];
        g[i] = __builtin_ctz(~seen);
    }
    printf("%d\n", g[n]);
}
