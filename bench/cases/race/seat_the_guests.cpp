#include <bits/stdc++.h>
using namespace std;

int n;
unordered_map<long long, int> memo;
int grundy(long long table) {
    if (auto it = memo.find(table); it != memo.end()) return it->second;
    long long seen = 0;
    for (int chair = 0; chair < n; chair++) {
        bool free = true;
        for (int away : {0, 1, n - 1, n / 2}) free &= !(table >> (chair + away) % n & 1);
        if (free) seen |= 1ll << grundy(table | 1ll << chair);
    }
    return memo[table] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    n = atoi(v[1]);
    printf("%d\n", grundy(0));
}
