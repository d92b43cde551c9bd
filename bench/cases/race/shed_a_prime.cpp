#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<char> g(N + 1);
    for (int n = 2; n <= N; n++) {
        int seen = 0, rest = n;
        for (int p = 2; p * p <= rest; p++)
            if (rest % p == 0) {
                seen |= 1 << g[n / p] | 1 << g[n - p];
                while (rest % p == 0) rest /= p;
            }
        if (rest > 1) seen |= 1 << g[n / rest] | 1 << g[n - rest];
        g[n] = __builtin_ctz(~seen);
    }
    printf("%d\n", g[N]);
}
