#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int n;
u64 children[64];
unordered_map<u64, int> memo;
int grundy(u64 alive) {
    if (auto it = memo.find(alive); it != memo.end()) return it->second;
    u64 leaves = 0, seen = 0;
    for (int node = 0; node < n; node++)
        if (alive >> node & 1 && !(alive & children[node])) leaves |= 1ull << node, seen |= 1ull << grundy(alive ^ 1ull << node);
    for (int node = 0; node < n; node++)
        if (leaves & children[node]) seen |= 1ull << grundy(alive & ~(leaves & children[node]));
    return memo[alive] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    n = atoi(strchr(v[3], '=') + 1);
    for (int i = 1; i < n; i++) children[i < 12 ? (i * 7 + 3) % 11 % i : i / 2] |= 1ull << i;
    printf("%d\n", grundy((1ull << n) - 1));
}
