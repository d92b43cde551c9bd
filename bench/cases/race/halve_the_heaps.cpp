#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<int> g(N + 1), seen(1 << 16);
    for (int n = 1; n <= N; n++) {
        for (int size = 1; size * size <= n; size++)
            if (n % size == 0 && n > 1) {
                seen[n / size % 2 ? g[size] : 0] = n;
                if (size > 1) seen[size % 2 ? g[n / size] : 0] = n;
            }
        for (int root = 0; root * root < n; root++)
            if (int twice = n - 1 - root * root; twice % 2 == 0) seen[g[twice / 2] ^ g[twice / 2 + root * root]] = n;
        while (seen[g[n]] == n) g[n]++;
    }
    printf("%d\n", g[N]);
}
