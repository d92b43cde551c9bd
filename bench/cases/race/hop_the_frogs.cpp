#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
unordered_map<u64, int> memo;
int grundy(u64 frogs) {
    if (auto it = memo.find(frogs); it != memo.end()) return it->second;
    int seen = 0;
    for (u64 rest = frogs; rest; rest &= rest - 1) {
        int frog = __builtin_ctzll(rest);
        for (int hop : {1, 2, 4})
            if (int to = frog - hop; to >= 0 && !(frogs >> to & 1)) seen |= 1 << grundy((frogs ^ 1ull << frog ^ 1ull << to) & ~1ull);
    }
    return memo[frogs] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    int pads = atoi(v[1]), frogs = atoi(v[2]);
    printf("%d\n", grundy(((1ull << frogs) - 1) << (pads - frogs + 1)));
}
