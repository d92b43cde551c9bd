#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int n;
unordered_map<u64, bool> memo[100][2];
bool wins(int fox, u64 hounds, bool is_fox) {
    auto& known = memo[fox][is_fox];
    if (auto it = known.find(hounds); it != known.end()) return it->second;
    auto is_free = [&](int r, int c) {
        return r >= 0 && r < n && c >= 0 && c < n && r * n + c != fox && !(hounds >> (r * n + c) / 2 & 1);
    };
    if (is_fox) {
        for (int r : {fox / n - 1, fox / n + 1})
            for (int c : {fox % n - 1, fox % n + 1})
                if (is_free(r, c) && !wins(r * n + c, hounds, false)) return known[hounds] = true;
    } else {
        for (u64 rest = hounds; rest; rest &= rest - 1) {
            int bit = __builtin_ctzll(rest), at = 2 * bit + 1 - 2 * bit / n % 2, r = at / n + 1;
            for (int c : {at % n - 1, at % n + 1})
                if (is_free(r, c) && !wins(fox, hounds ^ 1ull << bit ^ 1ull << (r * n + c) / 2, true))
                    return known[hounds] = true;
        }
    }
    return known[hounds] = false;
}
int main(int, char** v) {
    n = atoi(v[1]);
    u64 hounds = 0;
    for (int c = 1; c < n; c += 2) hounds |= 1ull << c / 2;
    puts(wins((n - 1) * n, hounds, true) ? "win" : "lose");
}
