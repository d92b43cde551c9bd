#include <bits/stdc++.h>
using namespace std;

int n, ends[32], at[11];
vector<signed char> memo;
int grounded(int wires) {
    int seen = 1, kept = 0;
    for (int todo = 1; todo;) {
        int u = __builtin_ctz(todo);
        todo &= todo - 1;
        for (int rest = at[u] & wires & ~kept; rest; rest &= rest - 1) {
            int fresh = ::ends[__builtin_ctz(rest)] & ~seen;
            seen |= fresh, todo |= fresh;
        }
        kept |= at[u] & wires;
    }
    return kept;
}
int grundy(int wires) {
    if (memo[wires]) return memo[wires] - 1;
    unsigned seen = 0;
    for (int i = 0; i < n; i++)
        if (wires >> i & 1) seen |= 1u << grundy(grounded(wires ^ 1 << i));
    return (memo[wires] = __builtin_ctz(~seen) + 1) - 1;
}
int main(int, char** v) {
    n = atoi(v[1]);
    for (int i = 0; i < n; i++)
        for (int u : {i * 5 / 3 % 11, (i * i + 1 + i / 4) % 11}) ::ends[i] |= 1 << u, at[u] |= 1 << i;
    memo.resize(1 << n);
    printf("%d\n", grundy((1 << n) - 1));
}
