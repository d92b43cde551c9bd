#include <bits/stdc++.h>
using namespace std;

int B, C;
vector<signed char> memo;
int grundy(int a, int b, int c) {
    signed char& slot = memo[((size_t)a * B + b) * C + c];
    if (slot >= 0) return slot;
    unsigned seen = 0;
    for (int t = 1; t <= 4; t++) {
        for (int p = 0; p < t; p++) {
            if (t <= a) seen |= 1 << grundy(a - t, b + p, c);
            if (t <= b) seen |= 1 << grundy(a, b - t, c + p);
        }
        if (t <= c) seen |= 1 << grundy(a, b, c - t);
    }
    return slot = __builtin_ctz(~seen);
}
int main(int, char** v) {
    int a = atoi(v[1]), b = atoi(v[2]), c = atoi(v[3]);
    B = a + b + 1, C = a + b + c + 1;
    memo.assign((size_t)(a + 1) * B * C, -1);
    printf("%d\n", grundy(a, b, c));
}
