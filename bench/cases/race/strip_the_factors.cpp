#include <bits/stdc++.h>
using namespace std;

map<pair<long long, long long>, int> memo;
int grundy(long long a, long long b) {
    if (auto it = memo.find({a, b}); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (int p : {2, 3, 5, 7, 11, 13, 17, 19}) {
        for (long long q = p; a % q == 0; q *= p) seen |= 1ull << grundy(a / q, b);
        for (long long q = p; b % q == 0; q *= p) seen |= 1ull << grundy(a, b / q);
        if (a % p == 0 && b % p == 0) seen |= 1ull << grundy(a / p, b / p);
    }
    return memo[{a, b}] = __builtin_ctzll(~seen);
}
int main(int, char** v) { printf("%d\n", grundy(atoll(v[1]), atoll(v[2]))); }
