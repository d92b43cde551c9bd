#include <bits/stdc++.h>
using namespace std;

const int votes[] = {12, 7, 22, 9, 30, 16, 5, 18, 27, 11, 14, 8, 25, 19, 6, 21};
unordered_map<unsigned, int> memo;

int lead(unsigned mine, unsigned yours) {
    if (!mine) return 0;
    auto found = memo.find(mine << 16 | yours);
    if (found != memo.end()) return found->second;
    int best = INT_MIN;
    for (unsigned rest = mine; rest; rest &= rest - 1) {
        int d = __builtin_ctz(rest);
        best = max(best, (yours >> d & 1 ? votes[d] : votes[d] / 2) - lead(yours, mine ^ 1u << d));
    }
    return memo[mine << 16 | yours] = best;
}

int main(int, char** v) {
    unsigned all = (1u << atoi(v[1])) - 1;
    printf("%d\n", lead(all, all));
}
