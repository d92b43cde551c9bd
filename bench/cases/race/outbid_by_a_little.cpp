#include <bits/stdc++.h>
using namespace std;

vector<vector<signed char>> memo;
bool wins(int coins, int last) {
    auto& slot = memo[coins][last];
    if (slot) return slot > 0;
    for (int take = max(1, last - 1); take <= min(coins, last + 2); take++)
        if (!wins(coins - take, take)) return slot = 1;
    slot = -1;
    return false;
}
int main(int, char** v) {
    int coins = atoi(v[1]);
    memo.assign(coins + 1, vector<signed char>(2 * sqrt(coins) + 5));
    puts(wins(coins, atoi(v[2])) ? "win" : "lose");
}
