#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[2]);
    string word;
    for (int i = 0; i < n; i++) word += "ab"[(i * i / 7 + i / 3) % 2];
    vector<vector<char>> g(n + 2, vector<char>(n + 1)), mirror(n + 2, vector<char>(n + 1, 1));
    for (int lo = n - 1; lo >= 0; lo--)
        for (int hi = lo + 2; hi <= n; hi++) {
            mirror[lo][hi] = word[lo] == word[hi - 1] && mirror[lo + 1][hi - 1];
            int seen = 0;
            if (hi - lo == 2 || !mirror[lo + 1][hi]) seen |= 1 << g[lo + 1][hi];
            if (hi - lo == 2 || !mirror[lo][hi - 1]) seen |= 1 << g[lo][hi - 1];
            g[lo][hi] = __builtin_ctz(~seen);
        }
    printf("%d\n", g[0][n]);
}
