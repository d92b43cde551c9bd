#include <bits/stdc++.h>
using namespace std;

using Board = bitset<128>;
int n;
vector<Board> attacked;
unordered_map<Board, int> memo;
int grundy(Board safe) {
    if (auto it = memo.find(safe); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (int queen = 0; queen < n * n; queen++)
        if (safe[queen]) seen |= 1ull << grundy(safe & ~attacked[queen]);
    return memo[safe] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    n = atoi(v[1]);
    attacked.resize(n * n);
    Board all;
    for (int a = 0; a < n * n; a++) {
        all[a] = 1;
        for (int b = 0; b < n * n; b++) attacked[a][b] = a / n == b / n || a % n == b % n || abs(a / n - b / n) == abs(a % n - b % n);
    }
    printf("%d\n", grundy(all));
}
