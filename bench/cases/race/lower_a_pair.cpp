#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;

int value(const vector<int>& piles) {
    auto found = memo.find(piles);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < piles.size(); i++)
        for (size_t j = 0; j < piles.size(); j++)
            if (i != j && piles[j] >= 2) {
                auto next = piles;
                next[i] -= 1, next[j] -= 2;
                next.erase(remove(next.begin(), next.end(), 0), next.end());
                sort(next.begin(), next.end());
                seen |= 1ull << value(next);
            }
    return memo[piles] = __builtin_ctzll(~seen);
}

int main(int, char** v) {
    vector<int> piles;
    stringstream in(v[1]);
    for (string pile; getline(in, pile, ',');) piles.push_back(stoi(pile));
    printf("%d\n", value(piles));
}
