#include <bits/stdc++.h>
using namespace std;

vector<signed char> memo;
int grundy(int bits, int length) {
    signed char& slot = memo[bits | 1 << length];
    if (slot) return slot - 1;
    unsigned seen = 0;
    if (length && !(bits & 1)) seen |= 1u << grundy(bits >> 1, length - 1);
    for (int i = 0; i + 1 < length; i++) seen |= 1u << grundy((bits & ((2 << i) - 1)) ^ (bits >> (i + 1) << i), length - 1);
    return (slot = __builtin_ctz(~seen) + 1) - 1;
}
int main(int, char** v) {
    int length = strlen(v[1]), bits = 0;
    for (int i = 0; i < length; i++) bits |= (v[1][i] - '0') << i;
    memo.resize(2 << length);
    printf("%d\n", grundy(bits, length));
}
