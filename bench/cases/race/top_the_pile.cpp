#include <bits/stdc++.h>
using namespace std;

unordered_map<long long, int> memo;

int lead(unsigned mine, unsigned yours, int top) {
    if (!mine) return 0;
    long long key = (long long)(mine | yours) << 5 | top;
    auto found = memo.find(key);
    if (found != memo.end()) return found->second;
    int best = INT_MIN;
    for (unsigned rest = mine; rest; rest &= rest - 1) {
        int card = __builtin_ctz(rest);
        best = max(best, max(card - top, -1) - lead(yours, mine ^ 1u << card, card));
    }
    return memo[key] = best;
}

int main(int, char** v) {
    vector<int> deck(2 * atoi(v[1]));
    iota(deck.begin(), deck.end(), 1);
    stable_sort(deck.begin(), deck.end(), [](int a, int b) { return a * 7 % 23 < b * 7 % 23; });
    unsigned hands[2] = {};
    for (size_t i = 0; i < deck.size(); i++) hands[i % 2] |= 1u << deck[i];
    printf("%d\n", lead(hands[0], hands[1], 0));
}
