#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int n;
u64 divisors[64];
unordered_map<u64, int> memo;
int best(u64 table) {
    if (auto it = memo.find(table); it != memo.end()) return it->second;
    int most = INT_MIN;
    for (int number = 2; number <= n; number++)
        if (table >> number & 1 && table & divisors[number]) most = max(most, number - best(table & ~divisors[number] & ~(1ull << number)));
    return memo[table] = most == INT_MIN ? 0 : most;
}
int main(int, char** v) {
    n = atoi(v[1]);
    for (int a = 1; a <= n; a++)
        for (int b = 2 * a; b <= n; b += a) divisors[b] |= 1ull << a;
    printf("%d\n", best((2ull << n) - 2));
}
