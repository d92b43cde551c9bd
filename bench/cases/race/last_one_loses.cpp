#include <bits/stdc++.h>
using namespace std;

map<vector<int>, bool> memo;
bool wins(vector<int> piles) {
    sort(piles.begin(), piles.end());
    if (!piles.back()) return true;
    if (auto it = memo.find(piles); it != memo.end()) return it->second;
    for (size_t i = 0; i < piles.size(); i++)
        for (size_t j = i; j < piles.size(); j++)
            for (int taken = piles[i]; taken >= 1; taken--) {
                auto after = piles;
                after[i] = piles[i] - taken, after[j] = piles[j] - taken;
                if (!wins(after)) return memo[piles] = true;
            }
    return memo[piles] = false;
}
int main(int, char** v) {
    vector<int> piles;
    for (char* pile = strtok(v[1], ","); pile; pile = strtok(nullptr, ",")) piles.push_back(atoi(pile));
    puts(wins(piles) ? "win" : "lose");
}
