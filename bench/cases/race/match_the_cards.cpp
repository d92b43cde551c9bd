#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]), front[30], back[30];
    for (int i = 0; i < n; i++) front[i] = i * i % 7 % 3, back[i] = (i * 5 + i / 3) % 4;
    vector<unsigned char> g(1 << n);
    for (int left = 0; left < 1 << n; left++) {
        if (__builtin_parity(left) != n % 2) continue;
        unsigned long long seen = 0;
        for (int i = 0; i < n; i++)
            if (left >> i & 1)
                for (int j = i + 1; j < n; j++)
                    if (left >> j & 1 && (front[i] == front[j] || back[i] == back[j]))
                        seen |= 1ull << g[left ^ 1 << i ^ 1 << j];
        g[left] = __builtin_ctzll(~seen);
    }
    printf("%d\n", g[(1 << n) - 1]);
}
