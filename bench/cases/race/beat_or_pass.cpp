#include <bits/stdc++.h>
using namespace std;

int n;
vector<int> hand[2];
unordered_map<long long, bool> memo;
bool wins(int side, int mine, int yours, int top) {
    long long key = (((long long)mine << 20 | yours) << 5 | top) << 1 | side;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    bool found = top && !wins(!side, yours, mine, 0);
    for (int i = 0; i < n && !found; i++) {
        if (!(mine >> i & 1) || hand[side][i] <= top) continue;
        if (i && mine >> (i - 1) & 1 && hand[side][i - 1] == hand[side][i]) continue;
        found = mine == 1 << i || !wins(!side, yours, mine ^ 1 << i, hand[side][i]);
    }
    return memo[key] = found;
}
int main(int, char** v) {
    n = atoi(v[1]);
    for (int player : {0, 1}) {
        for (int i = 0; i < n; i++) hand[player].push_back((i * i * (5 + player) + 3 * i + player) % 19 + 1);
        sort(hand[player].begin(), hand[player].end());
    }
    puts(wins(0, (1 << n) - 1, (1 << n) - 1, 0) ? "win" : "lose");
}
