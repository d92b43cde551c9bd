#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int n;
unordered_map<u64, int> memo;
bool is_bare(int node, u64 fruit) { return 2 * node + 1 >= n || !(fruit >> (2 * node + 1) & 3); }
int grundy(u64 fruit) {
    if (auto it = memo.find(fruit); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (int node = 0; node < n; node++)
        if (fruit >> node & 1 && is_bare(node, fruit)) {
            u64 rest = fruit ^ 1ull << node;
            seen |= 1u << grundy(rest);
            if (node && is_bare((node - 1) / 2, rest)) seen |= 1u << grundy(rest ^ 1ull << (node - 1) / 2);
        }
    return memo[fruit] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    n = atoi(strchr(v[3], '=') + 1);
    printf("%d\n", grundy((1ull << n) - 1));
}
