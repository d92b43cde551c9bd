#include <bits/stdc++.h>
using namespace std;

int stalls, side;
vector<short> memo;
int best(int stall, int purse, int theirs) {
    if (stall == stalls) return 0;
    short& slot = memo[((size_t)stall * side + purse) * side + theirs];
    if (slot != SHRT_MIN) return slot;
    int price = stall * 37 % 90 + 10, b = -best(stall + 1, theirs, purse);
    if (purse >= price) b = max(b, stall * stall % 23 + 1 - best(stall + 1, theirs, purse - price));
    if (purse) b = max(b, -best(stall, theirs, purse - 1));
    return slot = b;
}
int main(int, char** v) {
    stalls = atoi(strchr(v[5], '=') + 1), side = max(atoi(v[2]), atoi(v[3])) + 1;
    memo.assign((size_t)stalls * side * side, SHRT_MIN);
    printf("%d\n", best(0, atoi(v[2]), atoi(v[3])));
}
