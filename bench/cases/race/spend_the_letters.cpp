#include <bits/stdc++.h>
using namespace std;

using Stock = array<int, 5>;
vector<Stock> costs;
vector<signed char> memo;
int side;
int grundy(const Stock& stock) {
    int code = 0;
    for (int have : stock) code = code * side + have;
    if (memo[code] >= 0) return memo[code];
    int seen = 0;
    for (auto& cost : costs) {
        Stock left;
        for (int i = 0; i < 5; i++) left[i] = stock[i] - cost[i];
        if (*min_element(left.begin(), left.end()) >= 0) seen |= 1 << grundy(left);
    }
    return memo[code] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    for (string word : {"at", "tea", "eat", "sea", "set", "rest", "tree", "star", "err", "as", "a", "re"}) {
        costs.push_back({});
        for (char letter : word) costs.back()[string("aerst").find(letter)]++;
    }
    Stock stock;
    for (int i = 0; i < 5; i++) stock[i] = atoi(v[i + 1]), side = max(side, stock[i] + 1);
    memo.assign(pow(side, 5), -1);
    printf("%d\n", grundy(stock));
}
