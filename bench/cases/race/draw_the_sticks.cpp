#include <bits/stdc++.h>
using namespace std;

int n, under[32];
vector<signed char> memo;
int grundy(int heap) {
    if (memo[heap] >= 0) return memo[heap];
    unsigned long long seen = 0;
    for (int i = 0; i < n; i++)
        if (heap >> i & 1 && !(under[i] & heap)) seen |= 1ull << grundy(heap & ~(1 << i)) | 1ull << grundy(heap & ~(3 << i));
    return memo[heap] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    n = atoi(v[1]);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) under[i] |= ((i * i + 3 * j) % 41 == 0) << j;
    memo.assign(1 << n, -1);
    printf("%d\n", grundy((1 << n) - 1));
}
