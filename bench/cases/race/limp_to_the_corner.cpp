#include <bits/stdc++.h>
using namespace std;

const int dx[] = {-2, -2, -1, 1}, dy[] = {1, -1, -2, -2};
int n;
vector<array<signed char, 5>> memo;
int grundy(int x, int y, int last) {
    signed char& slot = memo[x * n + y][last + 1];
    if (slot) return slot - 1;
    int seen = 0;
    for (int k = 0; k < 4; k++) {
        int a = x + dx[k], b = y + dy[k];
        if (k != last && a >= 0 && b >= 0 && a < n && b < n) seen |= 1 << grundy(a, b, k);
    }
    slot = __builtin_ctz(~seen) + 1;
    return slot - 1;
}
int main(int, char** v) {
    n = atoi(strchr(v[4], '=') + 1);
    memo.resize(n * n);
    printf("%d\n", grundy(atoi(v[1]), atoi(v[2]), -1));
}
