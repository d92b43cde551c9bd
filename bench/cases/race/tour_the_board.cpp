#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int rows, cols;
unordered_map<u64, bool> memo[64];
bool wins(u64 visited, int r, int c) {
    auto& known = memo[r * cols + c];
    if (auto it = known.find(visited); it != known.end()) return it->second;
    for (int dr : {-2, -1, 1, 2})
        for (int dc : {-2, -1, 1, 2}) {
            int nr = r + dr, nc = c + dc;
            if (abs(dr) == abs(dc) || nr < 0 || nr >= rows || nc < 0 || nc >= cols || visited >> (nr * cols + nc) & 1) continue;
            if (!wins(visited | 1ull << (nr * cols + nc), nr, nc)) return known[visited] = true;
        }
    return known[visited] = false;
}
int main(int, char** v) {
    rows = atoi(v[1]), cols = atoi(v[2]);
    puts(wins(1, 0, 0) ? "win" : "lose");
}
