#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(const vector<int>& islands) {
    if (auto it = memo.find(islands); it != memo.end()) return it->second;
    set<vector<int>> results;
    for (size_t i = 0; i < islands.size(); i++)
        for (size_t j = 0; j < i; j++)
            if (abs(islands[i] - islands[j]) <= 2) {
                auto after = islands;
                after[j] += after[i];
                after.erase(after.begin() + i);
                sort(after.rbegin(), after.rend());
                results.insert(after);
            }
    unsigned seen = 0;
    for (auto& after : results) seen |= 1u << grundy(after);
    return memo[islands] = __builtin_ctz(~seen);
}
int main(int, char** v) { printf("%d\n", grundy(vector<int>(atoi(v[1]), 1))); }
