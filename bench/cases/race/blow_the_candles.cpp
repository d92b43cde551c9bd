#include <bits/stdc++.h>
using namespace std;

const int N = 24;
int main(int, char** v) {
    int full = (1 << atoi(v[1])) - 1;
    vector<unsigned char> g(full + 1);
    for (int mask = 1; mask <= full; mask++) {
        unsigned long long seen = 0;
        for (int i = 0; i < N; i++) {
            if (!(mask >> i & 1)) continue;
            seen |= 1ULL << g[mask ^ 1 << i];
            for (int gap : {1, 3}) {
                int j = (i + gap) % N;
                if (mask >> j & 1) seen |= 1ULL << g[mask ^ 1 << i ^ 1 << j];
            }
        }
        g[mask] = __builtin_ctzll(~seen);
    }
    printf("%d\n", g[full]);
}
