#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(vector<int>& coins) {
    if (auto it = memo.find(coins); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < coins.size(); i++) {
        int coin = coins[i];
        for (coins[i] = i ? coins[i - 1] + 1 : 0; coins[i] < coin; coins[i]++) seen |= 1ull << grundy(coins);
    }
    return memo[coins] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    vector<int> coins;
    for (int i = 0; i < atoi(v[1]); i++) coins.push_back(atoi(v[2]) + 2 * i);
    printf("%d\n", grundy(coins));
}
