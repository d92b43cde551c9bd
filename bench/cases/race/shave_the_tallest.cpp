#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(const vector<int>& piles) {
    auto found = memo.find(piles);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    auto with = [&](int i, int height) {
        vector<int> next = piles;
        next[i] = height;
        sort(next.begin(), next.end());
        seen |= 1ULL << grundy(next);
    };
    for (int i = 0; i < (int)piles.size(); i++) {
        for (int take = 1; take <= min(piles[i], 3); take++) with(i, piles[i] - take);
        if (piles[i] < piles.back()) with(piles.size() - 1, piles[i]);
    }
    return memo[piles] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    vector<int> piles;
    for (char* word = strtok(v[1], ","); word; word = strtok(nullptr, ",")) piles.push_back(atoi(word));
    printf("%d\n", grundy(piles));
}
