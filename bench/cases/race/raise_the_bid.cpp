#include <bits/stdc++.h>
using namespace std;

int side;
vector<signed char> memo;
int grundy(int bid, int mine, int theirs) {
    signed char& slot = memo[mine * side + theirs];
    if (slot >= 0) return slot;
    unsigned long long seen = 0;
    for (int rise = 1; rise <= min(mine, 40); rise++)
        if ((bid + rise) % 10 != 7) seen |= 1ull << grundy(bid + rise, theirs, mine - rise);
    return slot = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    side = max(atoi(v[2]), atoi(v[3])) + 1;
    memo.assign(side * side, -1);
    printf("%d\n", grundy(atoi(v[1]), atoi(v[2]), atoi(v[3])));
}
