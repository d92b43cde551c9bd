#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[4], '=') + 1);
    vector<char> broken(n + 1);
    for (long i = 0; i <= n; i++) broken[i] = i * i % 17 == 2;
    vector<array<int, 13>> g(n + 1);
    for (int stair = n; stair >= 0; stair--)
        for (int last = 0; last <= 12; last++) {
            int seen = 0;
            for (int k = 1; k <= 12 && stair + k <= n; k++)
                if (!broken[stair + k] && k + last != 13) seen |= 1 << g[stair + k][k];
            g[stair][last] = __builtin_ctz(~seen);
        }
    printf("%d\n", g[atoi(v[1])][atoi(v[2])]);
}
