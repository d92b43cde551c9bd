#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
const int ROWS = 5, COLS = 5;
unsigned near_[ROWS * COLS];
unordered_map<u64, bool> memo;
bool wins(unsigned mine, unsigned yours) {
    u64 key = (u64)mine << 32 | yours;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    for (int cell = 0; cell < ROWS * COLS; cell++)
        if (!((mine | yours) >> cell & 1) && !(mine & near_[cell]) && !wins(yours, mine | 1u << cell))
            return memo[key] = true;
    return memo[key] = false;
}
int main(int, char** v) {
    for (int a = 0; a < ROWS * COLS; a++)
        for (int b = 0; b < ROWS * COLS; b++)
            if (abs(a / COLS - b / COLS) + abs(a % COLS - b % COLS) == 1) near_[a] |= 1u << b;
    puts(wins(0, 1u << atoi(v[1])) ? "win" : "lose");
}
