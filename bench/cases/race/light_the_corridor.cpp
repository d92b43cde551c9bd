#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 1), seen(1 << 16);
    for (int i = 1; i <= n; i++) {
        for (int reach : {1, 3})
            for (int lamp = 0; lamp < i; lamp++) seen[g[max(lamp - reach, 0)] ^ g[max(i - 1 - lamp - reach, 0)]] = i;
        while (seen[g[i]] == i) g[i]++;
    }
    printf("%d\n", g[n]);
}
