#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<int> g(N + 1), seen(1 << 16);
    for (int n = 1; n <= N; n++) {
        for (int piece : {2, 5, 7})
            for (int before = 0; 2 * before + piece <= n; before++) seen[g[before] ^ g[n - piece - before]] = n;
        while (seen[g[n]] == n) g[n]++;
    }
    printf("%d\n", g[N]);
}
