#include <bits/stdc++.h>
using namespace std;

int n;
vector<signed char> memo;
int grundy(int faces) {
    if (memo[faces] >= 0) return memo[faces];
    unsigned long long seen = 0;
    for (int i = 0; i < n; i++)
        if (faces >> i & 1)
            for (int stop = i + 1; stop <= min(i + 4, n); stop++) seen |= 1ull << grundy(faces ^ ((1 << stop) - (1 << i)));
    return memo[faces] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    n = atoi(v[1]);
    memo.assign(1 << n, -1);
    printf("%d\n", grundy((1 << n) - 1));
}
