#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[2]), stamp = 0;
    vector<int> weight(n), seen(4 * n);
    for (int i = 0; i < n; i++) weight[i] = (i * i * 57 + 13 * i) % 211;
    vector<vector<int>> g(n + 1, vector<int>(n + 1));
    for (int lo = n - 1; lo >= 0; lo--)
        for (int hi = lo + 1; hi <= n; hi++) {
            int bar = min(weight[lo], weight[hi - 1]);
            stamp++;
            for (int link = lo; link < hi; link++)
                if (weight[link] >= bar) seen[g[lo][link] ^ g[link + 1][hi]] = stamp;
            while (seen[g[lo][hi]] == stamp) g[lo][hi]++;
        }
    printf("%d\n", g[0][n]);
}
