#include <bits/stdc++.h>
using namespace std;

const int coins[] = {1, 2, 6, 12};
map<array<int, 4>, int> memo;
int grundy(array<int, 4> counts) {
    if (auto it = memo.find(counts); it != memo.end()) return it->second;
    bitset<64> seen;
    for (int i = 0; i < 4; i++) {
        if (!counts[i]) continue;
        auto rest = counts;
        rest[i]--;
        seen[grundy(rest)] = 1;
        for (int j = 0; j < i; j++) {
            auto changed = rest;
            changed[j] += coins[i] / coins[j] - 1;
            seen[grundy(changed)] = 1;
        }
    }
    int g = 0;
    while (seen[g]) g++;
    return memo[counts] = g;
}
int main(int, char** v) { printf("%d\n", grundy({0, atoi(v[1]), atoi(v[2]), atoi(v[3])})); }
