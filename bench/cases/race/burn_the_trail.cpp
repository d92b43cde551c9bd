#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int rows, cols;
unordered_map<u64, bool> memo;
bool wins(u64 free, int mine, int yours) {
    u64 key = free << 12 | mine << 6 | yours;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    for (int r = max(mine / cols - 1, 0); r <= min(mine / cols + 1, rows - 1); r++)
        for (int c = max(mine % cols - 1, 0); c <= min(mine % cols + 1, cols - 1); c++) {
            int cell = r * cols + c;
            if (free >> cell & 1 && !wins(free ^ 1ull << cell, yours, cell)) return memo[key] = true;
        }
    return memo[key] = false;
}
int main(int, char** v) {
    rows = atoi(v[1]), cols = atoi(v[2]);
    int last = rows * cols - 1;
    puts(wins((1ull << last) - 2, 0, last) ? "win" : "lose");
}
