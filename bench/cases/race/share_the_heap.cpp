#include <bits/stdc++.h>
using namespace std;

vector<vector<signed char>> memo;
int grundy(int small, int large) {
    if (small > large) swap(small, large);
    if (memo[small][large] >= 0) return memo[small][large];
    int seen = 0, gap = (large - small) / 2;
    for (auto [a, b] : {pair{small - 1, large}, {small - 2, large}, {small, large - 1}, {small, large - 2}, {small + gap - 1, large - gap}})
        if (min(a, b) >= 0) seen |= 1 << grundy(a, b);
    return memo[small][large] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    int n = atoi(v[2]);
    memo.assign(n + 1, vector<signed char>(n + 1, -1));
    printf("%d\n", grundy(atoi(v[1]), n));
}
