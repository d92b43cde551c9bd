#include <bits/stdc++.h>
using namespace std;

using Towers = vector<pair<int, int>>;
map<Towers, int> memo;
int grundy(Towers t) {
    sort(t.begin(), t.end());
    if (auto it = memo.find(t); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < t.size(); i++)
        for (size_t j = 0; j < t.size(); j++)
            if (i != j && (t[i].first == t[j].first || t[i].second == t[j].second)) {
                Towers rest = t;
                rest[i].first += t[j].first;
                rest.erase(rest.begin() + j);
                seen |= 1ull << grundy(rest);
            }
    return memo[t] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    Towers t;
    for (int i = 0; i < atoi(v[1]); i++) t.push_back({1, i % atoi(v[2])});
    printf("%d\n", grundy(t));
}
