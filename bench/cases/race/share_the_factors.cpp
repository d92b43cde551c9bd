#include <bits/stdc++.h>
using namespace std;

using ll = long long;
map<pair<ll, ll>, int> memo;
vector<ll> primes;
int grundy(ll a, ll b) {
    if (auto it = memo.find({a, b}); it != memo.end()) return it->second;
    bitset<128> seen;
    for (ll p : primes) {
        for (ll x = a; x % p == 0;) seen[grundy(x /= p, b)] = 1;
        for (ll x = b; x % p == 0;) seen[grundy(a, x /= p)] = 1;
        if (a % p == 0 && b % p == 0) seen[grundy(a / p, b / p)] = 1;
    }
    int g = 0;
    while (seen[g]) g++;
    return memo[{a, b}] = g;
}
int main(int, char** v) {
    ll a, b;
    sscanf(v[1], "%lld,%lld", &a, &b);
    for (ll p = 2, x = a, y = b; x > 1 || y > 1; p++)
        if (x % p == 0 || y % p == 0) {
            primes.push_back(p);
            while (x % p == 0) x /= p;
            while (y % p == 0) y /= p;
        }
    printf("%d\n", grundy(a, b));
}
