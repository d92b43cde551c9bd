#include <bits/stdc++.h>
using namespace std;

unordered_map<long long, int> memo;

int grundy(long long debt) {
    auto found = memo.find(debt);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (int parts = 2; parts <= 30; parts++) {
        long long share = debt / parts;
        if (share < debt) seen |= 1ULL << grundy(share);
        if (debt % parts && share + 1 < debt) seen |= 1ULL << grundy(share + 1);
    }
    return memo[debt] = __builtin_ctzll(~seen);
}

int main(int, char** v) { printf("%d\n", grundy(atoll(v[1]))); }
