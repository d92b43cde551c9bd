#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
const pair<string, string> RULES[] = {{"ba", "ab"}, {"bba", "abb"}};
int grundy(const string& beads) {
    auto found = memo.find(beads);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (auto& [from, to] : RULES)
        for (size_t i = 0; i < beads.size(); i++)
            if (beads.compare(i, from.size(), from) == 0) {
                string next = beads;
                next.replace(i, from.size(), to);
                seen |= 1ULL << grundy(next);
            }
    return memo[beads] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    int n = atoi(v[1]);
    printf("%d\n", grundy(string(n / 2, 'b') + string(n - n / 2, 'a')));
}
