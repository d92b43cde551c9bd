#include <bits/stdc++.h>
using namespace std;

map<array<int, 3>, int> memo;
int best(int mine, int yours, int led) {
    if (!mine) return 0;
    if (auto it = memo.find({mine, yours, led}); it != memo.end()) return it->second;
    int most = INT_MIN;
    for (int card = 0; mine >> card; card++) {
        if (!(mine >> card & 1)) continue;
        int rest = mine ^ 1 << card;
        most = max(most, led < 0 ? -best(yours, rest, card) : card > led ? 1 + best(rest, yours, -1) : -1 - best(yours, rest, -1));
    }
    return memo[{mine, yours, led}] = most;
}
int main(int, char** v) {
    vector<int> deck(2 * atoi(v[1]));
    iota(deck.begin(), deck.end(), 0);
    stable_sort(deck.begin(), deck.end(), [](int a, int b) { return a * a * 7 % 23 < b * b * 7 % 23; });
    int hands[2] = {};
    for (size_t i = 0; i < deck.size(); i++) hands[i % 2] |= 1 << deck[i];
    printf("%d\n", best(hands[0], hands[1], -1));
}
