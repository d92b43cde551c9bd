#include <bits/stdc++.h>
using namespace std;

int rows, cols;
unordered_map<long long, bool> memo;
template <class F>
bool any_reached(int cell, int blocked, F test) {
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++)
            for (int r = cell / cols + dr, c = cell % cols + dc;
                 (dr || dc) && r >= 0 && r < rows && c >= 0 && c < cols && !(blocked >> (r * cols + c) & 1); r += dr, c += dc)
                if (test(r * cols + c)) return true;
    return false;
}
bool wins(int mine, int yours, int arrows) {
    long long key = (long long)arrows << 10 | mine << 5 | yours;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    int blocked = arrows | 1 << yours;
    bool won = any_reached(mine, blocked, [&](int to) {
        return any_reached(to, blocked, [&](int arrow) { return !wins(yours, to, arrows | 1 << arrow); });
    });
    return memo[key] = won;
}
int main(int, char** v) {
    rows = atoi(strchr(v[3], '=') + 1), cols = atoi(strchr(v[5], '=') + 1);
    puts(wins(0, rows * cols - 1, 0) ? "win" : "lose");
}
