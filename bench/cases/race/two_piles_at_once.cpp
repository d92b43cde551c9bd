#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(vector<int> piles) {
    piles.erase(remove(piles.begin(), piles.end(), 0), piles.end());
    sort(piles.begin(), piles.end());
    if (auto it = memo.find(piles); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < piles.size(); i++) {
        for (size_t j = i + 1; j < piles.size(); j++) {
            auto next = piles;
            next[i]--, next[j]--;
            seen |= 1ull << grundy(next);
        }
        auto next = piles;
        next[i] /= 2;
        seen |= 1ull << grundy(next);
    }
    return memo[piles] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    vector<int> piles;
    for (char* p = strtok(v[1], ","); p; p = strtok(nullptr, ",")) piles.push_back(atoi(p));
    printf("%d\n", grundy(piles));
}
