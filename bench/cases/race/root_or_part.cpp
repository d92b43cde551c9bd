#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<int> smallest(N + 1);
    iota(smallest.begin(), smallest.end(), 0);
    for (int p = 2; p * p <= N; p++)
        if (smallest[p] == p)
            for (int m = p * p; m <= N; m += p) smallest[m] = min(smallest[m], p);
    vector<int> g(N + 1);
    for (int n = 3; n <= N; n++)
        g[n] = __builtin_ctz(~(1 << g[n - (int)sqrt(n)] | 1 << g[n - smallest[n]] | 1 << g[n - n / 3]));
    printf("%d\n", g[N]);
}
