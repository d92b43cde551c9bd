#include <bits/stdc++.h>
using namespace std;

int n;
vector<int> a;
vector<signed char> memo;

int value(int i) {
    if (memo[i] >= 0) return memo[i];
    unsigned long long seen = 0;
    for (int j = i % a[i]; j < n; j += a[i])
        if (a[j] > a[i]) seen |= 1ull << value(j);
    return memo[i] = __builtin_ctzll(~seen);
}

int main(int, char** v) {
    n = atoi(v[3] + 2);
    memo.assign(n, -1);
    for (long long i = 0; i < n; i++) a.push_back(i * 7919 % n + 1);
    unsigned long long seen = 0;
    for (int i = 0; i < n; i += 1000) seen |= 1ull << value(i);
    printf("%d\n", __builtin_ctzll(~seen));
}
