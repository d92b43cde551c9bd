#include <bits/stdc++.h>
using namespace std;

int n, row[128][128], column[128][128];
vector<signed char> memo;
int grundy(int t, int b, int l, int r) {
    if (t == b || l == r) return 0;
    signed char& slot = memo[((t * (n + 1) + b) * (n + 1) + l) * (n + 1) + r];
    if (slot) return slot - 1;
    int seen = 0;
    if ((row[t][r] - row[t][l]) % 3) seen |= 1 << grundy(t + 1, b, l, r);
    if ((row[b - 1][r] - row[b - 1][l]) % 3) seen |= 1 << grundy(t, b - 1, l, r);
    if ((column[l][b] - column[l][t]) % 3) seen |= 1 << grundy(t, b, l + 1, r);
    if ((column[r - 1][b] - column[r - 1][t]) % 3) seen |= 1 << grundy(t, b, l, r - 1);
    slot = __builtin_ctz(~seen) + 1;
    return slot - 1;
}
int main(int, char** v) {
    n = atoi(v[2]);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int a = (r * r * 5 + c * 7 + r * c * c) % 23;
            row[r][c + 1] = row[r][c] + a, column[c][r + 1] = column[c][r] + a;
        }
    memo.resize((size_t)(n + 1) * (n + 1) * (n + 1) * (n + 1));
    printf("%d\n", grundy(0, n, 0, n));
}
