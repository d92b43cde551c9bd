#include <bits/stdc++.h>
using namespace std;

vector<signed char> memo;
int grundy(int board) {
    if (memo[board >> 1] >= 0) return memo[board >> 1];
    int fresh = 0, seen = 0;
    for (int x = 1; x < 31; x++)
        if (board >> x & 1)
            for (int y = 1; y < x; y++)
                if (board >> y & 1) fresh |= 1 << (x - y);
    for (int d = 1; d < 31; d++)
        if ((fresh & ~board) >> d & 1) seen |= 1 << grundy(board | 1 << d);
    return memo[board >> 1] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    int a = atoi(v[1]), b = atoi(v[2]), c = atoi(v[3]);
    memo.assign(1 << c, -1);
    printf("%d\n", grundy(1 << a | 1 << b | 1 << c));
}
