#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
vector<u64> hedges[2];
unordered_map<u64, bool> memo[2];
bool wins(int who, u64 used) {
    if (auto it = memo[who].find(used); it != memo[who].end()) return it->second;
    for (u64 hedge : hedges[who])
        if (!(used & hedge) && !wins(!who, used | hedge)) return memo[who][used] = true;
    return memo[who][used] = false;
}
int main(int, char** v) {
    int rows = atoi(v[1]), cols = atoi(v[2]);
    auto at = [&](int r, int c) { return 1ull << (r * cols + c); };
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            if (r + 2 < rows) hedges[0].push_back(at(r, c) | at(r + 1, c) | at(r + 2, c));
            if (r + 1 < rows && c) hedges[0].push_back(at(r, c) | at(r + 1, c - 1));
            if (c + 1 < cols) hedges[1].push_back(at(r, c) | at(r, c + 1));
        }
    puts(wins(0, 0) ? "win" : "lose");
}
