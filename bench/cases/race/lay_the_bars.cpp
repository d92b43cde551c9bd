#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
vector<u64> bars[2];
unordered_map<u64, bool> memo[2];
bool wins(u64 full, int side) {
    if (auto it = memo[side].find(full); it != memo[side].end()) return it->second;
    for (u64 bar : bars[side])
        if (!(full & bar) && !wins(full | bar, !side)) return memo[side][full] = true;
    return memo[side][full] = false;
}
int main(int, char** v) {
    int size[] = {atoi(v[1]), atoi(v[2])}, step[] = {size[1], 1};
    for (int side = 0; side < 2; side++)
        for (int line = 0; line < size[side]; line++)
            for (int length : {2, 3})
                for (int at = 0; at + length <= size[!side]; at++) {
                    u64 bar = 0;
                    for (int k = 0; k < length; k++) bar |= 1ull << (line * step[side] + (at + k) * step[!side]);
                    bars[side].push_back(bar);
                }
    puts(wins(0, 0) ? "win" : "lose");
}
