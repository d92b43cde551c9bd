#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<int> fib = {1, 2, 3, 5, 8, 13, 21, 34, 55, 89};
    vector<unsigned char> g(N + 1);
    for (int n = 1; n <= N; n++) {
        int ones = __builtin_popcount(n), zeros = 32 - __builtin_clz(n) - ones, seen = 1 << g[n - ones];
        if (zeros) seen |= 1 << g[n - zeros];
        for (int k : fib)
            if (k <= n) seen |= 1 << g[n - k];
        g[n] = __builtin_ctz(~seen);
    }
    printf("%d\n", g[N]);
}
