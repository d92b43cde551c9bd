#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(const vector<int>& piles) {
    if (auto it = memo.find(piles); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < piles.size(); i++) {
        vector<int> others = piles;
        others.erase(others.begin() + i);
        for (int dealt = 0; dealt <= min(piles[i] - 1, (int)others.size()); dealt++) {
            vector<int> after = others;
            for (int k = 0; k < dealt; k++) after[k]++;
            if (piles[i] - 1 > dealt) after.push_back(piles[i] - 1 - dealt);
            sort(after.begin(), after.end());
            seen |= 1ull << grundy(after);
        }
    }
    return memo[piles] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    int n = atoi(v[1]);
    printf("%d\n", grundy({n / 4, n / 3, n / 2, n}));
}
