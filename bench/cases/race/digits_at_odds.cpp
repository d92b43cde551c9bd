#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<char> g(n + 1);
    for (int i = 1; i <= n; i++) {
        int sum = 0, most = 0, count = 0;
        for (int rest = i; rest; rest /= 10) sum += rest % 10, most = max(most, rest % 10), count++;
        g[i] = __builtin_ctz(~(1 << g[i - sum] | 1 << g[i - most] | 1 << g[i - count]));
    }
    printf("%d\n", g[n]);
}
