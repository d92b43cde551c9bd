#include <bits/stdc++.h>
using namespace std;

vector<pair<int, int>> cards;
unordered_map<int, int> memo;
int grundy(int table) {
    if (auto it = memo.find(table); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < cards.size(); i++)
        for (size_t j = 0; j < i && table >> i & 1; j++)
            if (table >> j & 1 && (cards[i].second == cards[j].second || (cards[i].first + cards[j].first) % 5 == 0))
                seen |= 1ull << grundy(table ^ 1 << i ^ 1 << j);
    return memo[table] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    set<pair<int, int>> all;
    for (int i = 0; i < atoi(v[1]); i++) all.insert({i * 7 % 13 + 1, i * i % 7 % 4});
    cards.assign(all.begin(), all.end());
    printf("%d\n", grundy((1 << cards.size()) - 1));
}
