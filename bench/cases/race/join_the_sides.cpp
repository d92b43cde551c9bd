#include <bits/stdc++.h>
using namespace std;

const int S = 4, dr[] = {0, 1, 0, -1, 1, -1}, dc[] = {1, 0, -1, 0, -1, 1};
bool reaches(int stones, int r, int c, int& seen) {
    if (r < 0 || c < 0 || c >= S || !((stones & ~seen) >> (r * S + c) & 1)) return false;
    if (r == S - 1) return true;
    seen |= 1 << (r * S + c);
    for (int d = 0; d < 6; d++)
        if (reaches(stones, r + dr[d], c + dc[d], seen)) return true;
    return false;
}
int flipped(int stones) {
    int turned = 0;
    for (int at = 0; at < S * S; at++) turned |= (stones >> at & 1) << (at % S * S + at / S);
    return turned;
}
unordered_map<unsigned, bool> memo;
bool wins(unsigned mine, unsigned yours) {
    if (auto it = memo.find(mine << 16 | yours); it != memo.end()) return it->second;
    bool found = false;
    for (int at = 0; at < S * S && !found; at++) {
        if ((mine | yours) >> at & 1) continue;
        int after = mine | 1 << at, seen = 0;
        for (int c = 0; c < S && !found; c++) found = reaches(after, 0, c, seen);
        found = found || !wins(flipped(yours), flipped(after));
    }
    return memo[mine << 16 | yours] = found;
}
int main() { puts(wins(0, 0) ? "win" : "lose"); }
