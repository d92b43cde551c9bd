#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int rows, cols;
const vector<pair<int, int>> steps[2] = {{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
unordered_map<u64, bool> memo;
bool wins(u64 floor, int mine, int yours, int side) {
    u64 key = floor << 12 | mine << 6 | yours;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    for (auto [dr, dc] : steps[side]) {
        int r = mine / cols + dr, c = mine % cols + dc, to = r * cols + c;
        if (r >= 0 && c >= 0 && r < rows && c < cols && floor >> to & 1 && !wins(floor ^ 1ull << to, yours, to, !side)) return memo[key] = true;
    }
    return memo[key] = false;
}
int main(int, char** v) {
    rows = atoi(v[1]), cols = atoi(v[2]);
    int king = rows / 2 * cols + cols / 2;
    puts(wins(((1ull << rows * cols) - 2) ^ 1ull << king, 0, king, 0) ? "win" : "lose");
}
