#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
vector<u64> pieces;
unordered_map<u64, int> memo;
int grundy(u64 taken) {
    if (auto it = memo.find(taken); it != memo.end()) return it->second;
    u64 seen = 0;
    for (u64 piece : pieces)
        if (!(taken & piece)) seen |= 1ull << grundy(taken | piece);
    return memo[taken] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    int rows = atoi(v[1]), cols = atoi(v[2]);
    for (int r = 0; r + 1 < rows; r++)
        for (int c = 0; c + 1 < cols; c++) {
            u64 square = (3ull | 3ull << cols) << (r * cols + c);
            for (int gap = 0; gap < 4; gap++) pieces.push_back(square ^ 1ull << ((r + gap / 2) * cols + c + gap % 2));
        }
    printf("%d\n", grundy(0));
}
