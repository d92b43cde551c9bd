#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int n;
unordered_map<u64, int> memo;
int grundy(vector<int>& cards) {
    u64 key = 0, seen = 0;
    for (int card : cards) key = key * 16 + card;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < min(i + 4, n); j++)
            if (cards[i] > cards[j]) {
                swap(cards[i], cards[j]);
                seen |= 1ull << grundy(cards);
                swap(cards[i], cards[j]);
            }
    return memo[key] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    n = atoi(v[1]);
    vector<int> cards(n);
    iota(cards.rbegin(), cards.rend(), 1);
    printf("%d\n", grundy(cards));
}
