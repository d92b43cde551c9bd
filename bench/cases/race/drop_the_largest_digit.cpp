#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<char> g(n + 1);
    for (int i = 1; i <= n; i++) {
        int most = 0, least = 9, sum = 0;
        for (int m = i; m; m /= 10)
            if (int digit = m % 10) most = max(most, digit), least = min(least, digit), sum += digit;
        g[i] = __builtin_ctz(~(1 << g[i - most] | 1 << g[i - least] | 1 << g[i - sum]));
    }
    printf("%d\n", g[n]);
}
