#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int rows, cols;
map<pair<u64, u64>, bool> memo[2];
bool wins(int who, u64 mine, u64 yours) {
    if (auto it = memo[who].find({mine, yours}); it != memo[who].end()) return it->second;
    int way = who ? -1 : 1;
    for (u64 rest = mine; rest; rest &= rest - 1) {
        int at = __builtin_ctzll(rest), r = at / cols, c = at % cols;
        for (auto [y, x] : {pair{r + way, c}, {r, c + way}}) {
            if (y < 0 || y >= rows || x < 0 || x >= cols || (mine | yours) >> (y * cols + x) & 1) continue;
            if (!wins(!who, yours, mine ^ 1ull << at ^ 1ull << (y * cols + x))) return memo[who][{mine, yours}] = true;
        }
    }
    return memo[who][{mine, yours}] = false;
}
int main(int, char** v) {
    rows = atoi(v[1]), cols = atoi(v[2]);
    u64 white = 0, black = 0;
    for (int at : {0, 1, cols}) white |= 1ull << at, black |= 1ull << (rows * cols - 1 - at);
    puts(wins(0, white, black) ? "win" : "lose");
}
