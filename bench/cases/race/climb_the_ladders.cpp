#include <bits/stdc++.h>
using namespace std;

int n;
vector<int> ladder;
vector<vector<signed char>> memo;
int grundy(int mine, int yours) {
    if (memo[mine][yours] >= 0) return memo[mine][yours];
    int seen = 0;
    for (int step = 1; step <= 3; step++)
        if (int to = ladder[mine + step]; to <= n && to != yours) seen |= 1 << grundy(yours, to);
    return memo[mine][yours] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    n = atoi(strchr(v[4], '=') + 1);
    ladder.resize(n + 4), iota(ladder.begin(), ladder.end(), 0);
    for (int cell = 3; cell < n; cell += 8) ladder[cell] = min(n, cell + cell * 7 % 19);
    memo.assign(n + 1, vector<signed char>(n + 1, -1));
    printf("%d\n", grundy(0, 0));
}
