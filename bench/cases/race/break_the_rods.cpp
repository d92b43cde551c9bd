#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(vector<int> rods) {
    sort(rods.begin(), rods.end());
    if (auto it = memo.find(rods); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (size_t i = 0; i < rods.size(); i++) {
        if (i && rods[i] == rods[i - 1]) continue;
        for (int part = rods[i] / 2; part >= 1 && rods[i] - 2 * part <= 5; part--) {
            auto after = rods;
            after[i] -= part, after.push_back(part);
            seen |= 1u << grundy(after);
        }
        if (i + 1 < rods.size() && rods[i] == rods[i + 1]) {
            auto after = rods;
            after.erase(after.begin() + i, after.begin() + i + 2);
            seen |= 1u << grundy(after);
        }
    }
    return memo[rods] = __builtin_ctz(~seen);
}
int main(int, char** v) { printf("%d\n", grundy({atoi(v[1])})); }
