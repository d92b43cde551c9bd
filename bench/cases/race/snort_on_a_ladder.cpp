#include <bits/stdc++.h>
using namespace std;

int n;
unordered_map<long long, bool> memo;
bool wins(int mine, int yours) {
    long long key = (long long)mine << 32 | yours;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    int barred = mine | yours | yours << 2 | yours >> 2 | (yours & 0x15555555) << 1 | (yours >> 1 & 0x15555555);
    for (int node = 0; node < n; node++)
        if (!(barred >> node & 1) && !wins(yours, mine | 1 << node)) return memo[key] = true;
    return memo[key] = false;
}
int main(int, char** v) {
    n = 2 * atoi(v[1]);
    puts(wins(0, 0) ? "win" : "lose");
}
