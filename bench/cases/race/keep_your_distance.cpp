#include <bits/stdc++.h>
using namespace std;

int cells, around[32];
unordered_map<long long, bool> memo;
bool wins(int mine, int yours) {
    long long key = (long long)mine << 32 | yours;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    for (int at = 0; at < cells; at++)
        if (!((mine | yours) >> at & 1) && !(mine & around[at]) && !wins(yours, mine | 1 << at)) return memo[key] = true;
    return memo[key] = false;
}
int main(int, char** v) {
    int rows = atoi(v[1]), cols = atoi(v[2]);
    cells = rows * cols;
    for (int a = 0; a < cells; a++)
        for (int b = 0; b < cells; b++)
            if (abs(a / cols - b / cols) + abs(a % cols - b % cols) == 1) around[a] |= 1 << b;
    puts(wins(0, 0) ? "win" : "lose");
}
