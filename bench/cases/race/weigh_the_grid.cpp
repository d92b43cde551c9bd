#include <bits/stdc++.h>
using namespace std;

int weight[16], lines[8];
unordered_map<unsigned, bool> memo;
bool wins(unsigned mine, unsigned yours) {
    if ((mine | yours) == 0xffff) {
        int lead = 0;
        for (int cell = 0; cell < 16; cell++) lead += mine >> cell & 1 ? weight[cell] : -weight[cell];
        return lead > 0;
    }
    unsigned key = mine << 16 | yours;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    for (int cell = 0; cell < 16; cell++) {
        if ((mine | yours) >> cell & 1) continue;
        int held = mine | 1 << cell;
        if (any_of(lines, lines + 8, [&](int line) { return (held & line) == line; }) || !wins(yours, held)) return memo[key] = true;
    }
    return memo[key] = false;
}
int main() {
    for (int i = 0; i < 16; i++) weight[i] = i < 15 ? i * i * 7 % 23 - 9 : 3;
    for (int i = 0; i < 4; i++) lines[i] = 15 << 4 * i, lines[4 + i] = 0x1111 << i;
    puts(wins(0, 0) ? "win" : "lose");
}
