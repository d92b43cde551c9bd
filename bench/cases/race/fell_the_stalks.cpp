#include <bits/stdc++.h>
using namespace std;

map<vector<string>, bool> memo[2];
bool wins(vector<string> stalks, int side) {
    sort(stalks.begin(), stalks.end());
    if (auto it = memo[side].find(stalks); it != memo[side].end()) return it->second;
    for (size_t i = 0; i < stalks.size(); i++)
        for (size_t h = 0; h < stalks[i].size(); h++)
            if (stalks[i][h] != "RB"[side]) {
                auto after = stalks;
                after[i].resize(h);
                if (!wins(after, !side)) return memo[side][stalks] = true;
            }
    return memo[side][stalks] = false;
}
int main(int, char** v) {
    vector<string> stalks(atoi(v[1]));
    for (int s = 0; s < (int)stalks.size(); s++)
        for (int h = 0; h < atoi(v[2]); h++) stalks[s] += "BRRBG"[(s * s + 3 * h * h + s * h) % 7 % 5];
    puts(wins(stalks, 0) ? "win" : "lose");
}
