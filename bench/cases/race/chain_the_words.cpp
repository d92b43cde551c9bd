#include <bits/stdc++.h>
using namespace std;

int n, first[32], last[32];
vector<array<signed char, 3>> memo;
int grundy(int used, int letter) {
    signed char& slot = memo[used][letter];
    if (slot) return slot - 1;
    int seen = 0;
    for (int i = 0; i < n; i++)
        if (!(used >> i & 1) && first[i] == letter) seen |= 1 << grundy(used | 1 << i, last[i]);
    slot = __builtin_ctz(~seen) + 1;
    return slot - 1;
}
int main(int, char** v) {
    n = atoi(strchr(v[3], '=') + 1);
    for (int i = 0; i < n; i++) first[i] = i * i % 5 % 3, last[i] = (i * 7 + 1) % 11 % 3;
    memo.resize(1 << n);
    printf("%d\n", grundy(0, 0));
}
