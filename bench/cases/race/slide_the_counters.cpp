#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int rows, cols;
unordered_map<u64, int> memo;
int grundy(u64 board) {
    if (auto it = memo.find(board); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (int at = 0; at < rows * cols; at++) {
        if (!(board >> at & 1)) continue;
        for (int to : {at - cols, at % cols ? at - 1 : -1})
            if (to >= 0 && !(board >> to & 1)) seen |= 1u << grundy((board ^ 1ull << at ^ 1ull << to) & ~1ull);
    }
    return memo[board] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    rows = atoi(v[1]), cols = atoi(v[2]);
    printf("%d\n", grundy((7ull | 7ull << cols) << ((rows - 1) * cols - 3)));
}
