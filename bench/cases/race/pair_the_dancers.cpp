#include <bits/stdc++.h>
using namespace std;

vector<int> pairs;
vector<signed char> memo;
int grundy(int dancing) {
    if (memo[dancing]) return memo[dancing] - 1;
    unsigned long long seen = 0;
    for (int pair : pairs)
        if (!(dancing & pair)) seen |= 1ull << grundy(dancing | pair);
    return (memo[dancing] = __builtin_ctzll(~seen) + 1) - 1;
}
int main(int, char** v) {
    int n = atoi(strchr(v[3], '=') + 1);
    set<int> all;
    for (int u = 0; u < n; u++)
        for (int w : {(u + 1) % n, (u * 3 + 2) % n, (u * u + 5) % n})
            if (w != u) all.insert(1 << u | 1 << w);
    pairs.assign(all.begin(), all.end());
    memo.resize(1 << n);
    printf("%d\n", grundy(atoi(v[1])));
}
