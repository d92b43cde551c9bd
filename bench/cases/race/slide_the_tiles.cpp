#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int rows, cols;
unordered_map<u64, int> memo;
int grundy(u64 tiles) {
    if (auto it = memo.find(tiles); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (u64 rest = tiles; rest; rest &= rest - 1) {
        int at = __builtin_ctzll(rest);
        for (int to : {at - cols, at % cols ? at - 1 : -1})
            if (to >= 0 && !(tiles >> to & 1)) seen |= 1u << grundy(tiles ^ 1ull << at ^ 1ull << to);
    }
    return memo[tiles] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    rows = atoi(strchr(v[3], '=') + 1), cols = atoi(strchr(v[5], '=') + 1);
    u64 tiles = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if ((r + c) % 2 && r + c > 5) tiles |= 1ull << (r * cols + c);
    printf("%d\n", grundy(tiles));
}
