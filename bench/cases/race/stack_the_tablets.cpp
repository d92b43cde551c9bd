#include <bits/stdc++.h>
using namespace std;

using Stacks = vector<pair<int, int>>;
map<Stacks, int> memo;

int grundy(const Stacks& stacks) {
    auto found = memo.find(stacks);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    int n = stacks.size();
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (i == j || (stacks[i].first != stacks[j].first && stacks[i].second != stacks[j].second)) continue;
            Stacks next = stacks;
            next[i].second += next[j].second;
            next.erase(next.begin() + j);
            sort(next.begin(), next.end());
            seen |= 1ULL << grundy(next);
        }
    return memo[stacks] = __builtin_ctzll(~seen);
}

int main(int, char** v) {
    Stacks stacks;
    for (int colour = 0; colour < atoi(v[1]); colour++) stacks.insert(stacks.end(), atoi(v[2]), {colour, 1});
    printf("%d\n", grundy(stacks));
}
