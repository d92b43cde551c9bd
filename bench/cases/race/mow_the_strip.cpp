#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 1), seen(1 << 16);
    for (int i = 1; i <= n; i++) {
        for (int width : {2, 5})
            for (int left = 1; left < i - width; left++) seen[g[left] ^ g[i - width - left]] = i;
        while (seen[g[i]] == i) g[i]++;
    }
    printf("%d\n", g[n]);
}
