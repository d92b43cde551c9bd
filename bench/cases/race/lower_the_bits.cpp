#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int width = atoi(v[1]);
    vector<int> g(1 << width);
    for (int n = 1; n < 1 << width; n++) {
        unsigned long long seen = 0;
        for (int i = 0; i < width; i++) {
            if (!(n >> i & 1)) continue;
            seen |= 1ull << g[n ^ 1 << i];
            for (int j = max(0, i - 3); j < i; j++) seen |= 1ull << g[n ^ 1 << i ^ 1 << j];
        }
        g[n] = __builtin_ctzll(~seen);
    }
    printf("%d\n", g.back());
}
