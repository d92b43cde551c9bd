#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]), m = atoi(v[2]);
    vector<vector<char>> grundy(n + 1);
    for (int gold = 0; gold <= n; gold++) {
        int most = m + 4 * (n - gold);
        grundy[gold].resize(most + 1);
        for (int silver = 0; silver <= most; silver++) {
            int seen = 0;
            for (int k : {1, 2, 5})
                if (k <= silver) seen |= 1 << grundy[gold][silver - k];
            for (int k : {-1, 2, 3, 4})
                if (gold && silver + k >= 0) seen |= 1 << grundy[gold - 1][silver + k];
            grundy[gold][silver] = __builtin_ctz(~seen);
        }
    }
    printf("%d\n", grundy[n][m]);
}
