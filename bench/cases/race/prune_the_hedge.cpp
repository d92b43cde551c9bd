#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
u64 growth[64];
unordered_map<u64, int> memo;
int best(u64 twigs) {
    if (!twigs) return 0;
    if (auto it = memo.find(twigs); it != memo.end()) return it->second;
    int most = INT_MIN;
    for (u64 rest = twigs; rest; rest &= rest - 1) {
        int twig = __builtin_ctzll(rest);
        most = max(most, twig * 7 % 10 + 1 - best(twigs & ~growth[twig]));
    }
    return memo[twigs] = most;
}
int main(int, char** v) {
    int n = atoi(strchr(v[3], '=') + 1);
    for (int twig = n - 1; twig; twig--) growth[twig] |= 1ull << twig, growth[twig * 5 / 13] |= growth[twig];
    printf("%d\n", best(growth[0]));
}
