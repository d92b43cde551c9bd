#include <bits/stdc++.h>
using namespace std;

using Crates = array<int, 3>;
unordered_map<int, int> memo;

int grundy(Crates crates) {
    sort(crates.begin(), crates.end());
    int key = crates[0] << 20 | crates[1] << 10 | crates[2];
    auto found = memo.find(key);
    if (found != memo.end()) return found->second;
    bitset<256> seen;
    for (int i = 0; i < 3; i++)
        for (int step : {32, 1}) {
            Crates next = crates;
            for (int room = step == 1 ? crates[i] % 32 : crates[i] / 32; room > 0; room--) {
                next[i] -= step;
                if (count(crates.begin(), crates.end(), next[i])) break;
                seen[grundy(next)] = true;
            }
        }
    return memo[key] = (~seen)._Find_first();
}

int main(int, char** v) {
    int corner = 33 * atoi(v[1]);
    printf("%d\n", grundy({corner, corner - 32, corner - 2}));
}
