#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int n;
unordered_map<u64, int> memo;
int grundy(u64 painted) {
    if (auto it = memo.find(painted); it != memo.end()) return it->second;
    u64 seen = 0;
    for (int post = 0; post < n; post++)
        for (u64 brush : {1ull << post, 1ull << post | 1ull << (post + 3) % n}) {
            u64 twice = (painted | brush) * (1 + (1ull << n));
            if (!(painted & brush) && !(twice & twice >> 1 & twice >> 2)) seen |= 1ull << grundy(painted | brush);
        }
    return memo[painted] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    n = atoi(v[1]);
    printf("%d\n", grundy(0));
}
