#include <bits/stdc++.h>
using namespace std;

int parent[64];
map<vector<int>, int> memo;
int grundy(vector<int> coins) {
    sort(coins.begin(), coins.end());
    if (auto it = memo.find(coins); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < coins.size(); i++) {
        if (i && coins[i] == coins[i - 1]) continue;
        for (int step = 0, to = coins[i]; step < 2 && to; step++) {
            to = parent[to];
            vector<int> after = coins;
            if (to) after[i] = to;
            else after.erase(after.begin() + i);
            seen |= 1ull << grundy(after);
        }
    }
    return memo[coins] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    for (int node = 1; node < 64; node++) parent[node] = (node * 5 + 1) / 7 % node;
    vector<int> coins;
    for (int node = atoi(v[1]) - atoi(v[2]); node < atoi(v[1]); node++) coins.insert(coins.end(), 2, node);
    printf("%d\n", grundy(coins));
}
