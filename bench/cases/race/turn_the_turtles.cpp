#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<unsigned char> g(N + 1);
    for (int row = 1; row <= N; row++) {
        unsigned long long seen = 0;
        for (int i = 0; row >> i; i++)
            if (row >> i & 1) {
                seen |= 1ull << g[row ^ 1 << i];
                for (int j = max(0, i - 3); j < i; j++) seen |= 1ull << g[row ^ 1 << i ^ 1 << j];
            }
        g[row] = __builtin_ctzll(~seen);
    }
    printf("%d\n", g[N]);
}
