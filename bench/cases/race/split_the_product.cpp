#include <bits/stdc++.h>
using namespace std;

using ll = long long;
unordered_map<ll, int> memo;
int grundy(ll n) {
    if (auto it = memo.find(n); it != memo.end()) return it->second;
    vector<ll> found = {1};
    for (int p : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31}) {
        size_t count = found.size();
        for (ll power = p; n % power == 0; power *= p)
            for (size_t i = 0; i < count; i++) found.push_back(found[i] * power);
    }
    bitset<256> seen;
    for (ll d : found) {
        if (d < n) seen[grundy(d)] = true;
        if (d > 1 && d <= n / d) seen[grundy(d) ^ grundy(n / d)] = true;
    }
    int g = 0;
    while (seen[g]) g++;
    return memo[n] = g;
}
int main(int, char** v) { printf("%d\n", grundy(atoll(v[1]))); }
