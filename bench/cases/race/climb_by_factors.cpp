#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int first = atoi(v[1]), N = atoi(v[3] + 2);
    vector<int> least(N + 1);
    iota(least.begin(), least.end(), 0);
    for (int p = 2; p * p <= N; p++)
        if (least[p] == p)
            for (int multiple = p * p; multiple <= N; multiple += p) least[multiple] = min(least[multiple], p);
    vector<char> g(N + 1);
    for (int n = N; n >= first; n--) {
        unsigned seen = 2 * n <= N ? 1U << g[2 * n] : 0;
        for (int rest = n; rest > 1; rest /= least[rest])
            if (n + least[rest] <= N) seen |= 1U << g[n + least[rest]];
        g[n] = __builtin_ctz(~seen);
    }
    printf("%d\n", g[first]);
}
