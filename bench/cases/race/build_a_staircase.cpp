#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<int> g(N + 1), before(N + 2), seen(4096);
    for (int n = 1; n <= N; n++) {
        for (int k = 2; k * (k + 1) / 2 <= n; k++) {
            int rest = n - k * (k - 1) / 2;
            if (rest % k == 0) seen[before[rest / k + k] ^ before[rest / k]] = n;
        }
        while (seen[g[n]] == n) g[n]++;
        before[n + 1] = before[n] ^ g[n];
    }
    printf("%d\n", g[N]);
}
