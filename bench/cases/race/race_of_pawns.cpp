#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int rows, cols;
unordered_map<u64, bool> memo[2];
bool wins(u64 mine, u64 yours, int way) {
    auto& known = memo[way > 0];
    u64 key = mine << 32 | yours;
    if (auto it = known.find(key); it != known.end()) return it->second;
    for (u64 rest = mine; rest; rest &= rest - 1) {
        int at = __builtin_ctzll(rest), ahead = at / cols + way, c = at % cols;
        for (int to = max(c - 1, 0); to < min(c + 2, cols); to++) {
            u64 bit = 1ull << (ahead * cols + to);
            if (to == c ? (mine | yours) & bit : !(yours & bit)) continue;
            if (ahead == 0 || ahead == rows - 1 || !wins(yours & ~bit, mine ^ 1ull << at ^ bit, -way)) return known[key] = true;
        }
    }
    return known[key] = false;
}
int main(int, char** v) {
    rows = atoi(v[1]), cols = atoi(v[2]);
    u64 line = (1ull << cols) - 1;
    puts(wins(line, line << (rows - 1) * cols, 1) ? "win" : "lose");
}
