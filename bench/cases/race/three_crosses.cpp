#include <bits/stdc++.h>
using namespace std;

int n;
unordered_map<long long, int> memo;
int grundy(long long row) {
    if (auto it = memo.find(row); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (int at = 0; at < n; at++)
        if (!(row << 2 >> at & 31)) seen |= 1ull << grundy(row | 1LL << at);
    return memo[row] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    n = atoi(v[1]);
    printf("%d\n", grundy(0));
}
