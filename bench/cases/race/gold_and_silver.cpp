#include <bits/stdc++.h>
using namespace std;

map<vector<string>, bool> memo[2];

bool wins(const vector<string>& stacks, int side) {
    auto found = memo[side].find(stacks);
    if (found != memo[side].end()) return found->second;
    for (size_t i = 0; i < stacks.size(); i++)
        for (int height = stacks[i].size() - 1; height >= 0; height--)
            if (stacks[i][height] == "GS"[side]) {
                auto next = stacks;
                next[i].resize(height);
                sort(next.begin(), next.end());
                if (!wins(next, !side)) return memo[side][stacks] = true;
            }
    return memo[side][stacks] = false;
}

int main(int, char** v) {
    vector<string> stacks;
    stringstream in(v[1]);
    for (string stack; getline(in, stack, ',');) stacks.push_back(stack);
    puts(wins(stacks, 0) ? "win" : "lose");
}
