#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
vector<u64> pieces;
unordered_map<u64, int> memo;
int grundy(u64 free) {
    if (auto it = memo.find(free); it != memo.end()) return it->second;
    u64 seen = 0;
    for (u64 piece : pieces)
        if ((free & piece) == piece) seen |= 1ull << grundy(free & ~piece);
    return memo[free] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    int rows = atoi(v[1]), cols = atoi(v[2]);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            if (r + 1 < rows && c + 1 < cols) pieces.push_back((3ull | 3ull << cols) << (r * cols + c));
            if (c + 2 < cols) pieces.push_back(7ull << (r * cols + c));
        }
    printf("%d\n", grundy((1ull << rows * cols) - 1));
}
