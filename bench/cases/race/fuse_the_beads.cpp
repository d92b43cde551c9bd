#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;

int grundy(const string& beads) {
    auto found = memo.find(beads);
    if (found != memo.end()) return found->second;
    unsigned seen = 0;
    for (size_t i = 0; i + 1 < beads.size(); i++) {
        char a = beads[i], b = beads[i + 1];
        seen |= 1u << grundy(string(beads).replace(i, 2, a != b, char('r' + 'g' + 'b' - a - b)));
    }
    return memo[beads] = __builtin_ctz(~seen);
}

int main(int, char** v) { printf("%d\n", grundy(v[1])); }
