#include <bits/stdc++.h>
using namespace std;

int side;
vector<signed char> memo;
int grundy(int full, int pairs, int top) {
    signed char& slot = memo[((size_t)full * side + pairs) * 3 + top];
    if (slot) return slot - 1;
    int layer = top == 2, next = (top + 1) % 3, seen = 0;
    if (full) seen |= 1 << grundy(full - 1 + layer, pairs, next) | 1 << grundy(full - 1 + layer, pairs + 1, next);
    if (pairs) seen |= 1 << grundy(full + layer, pairs - 1, next);
    slot = __builtin_ctz(~seen) + 1;
    return slot - 1;
}
int main(int, char** v) {
    int n = atoi(v[1]);
    side = 3 * n / 2 + 3;
    memo.resize((size_t)(n + 2) * side * 3);
    printf("%d\n", grundy(n, 0, 0));
}
