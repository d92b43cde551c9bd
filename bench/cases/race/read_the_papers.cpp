#include <bits/stdc++.h>
using namespace std;

int prefix[10001];
unordered_map<long long, int> memo;

int lead(int lo, int hi, int last, bool left) {
    if (hi - lo < last) return 0;
    long long key = ((lo * 16384ll + hi) * 256 + last) * 2 + left;
    auto found = memo.find(key);
    if (found != memo.end()) return found->second;
    int best = INT_MIN;
    for (int k = last; k <= last + 1 && k <= hi - lo; k++)
        best = max(best, left ? prefix[lo + k] - prefix[lo] - lead(lo + k, hi, k, false)
                              : prefix[hi] - prefix[hi - k] - lead(lo, hi - k, k, true));
    return memo[key] = best;
}

int main(int, char** v) {
    for (int i = 0; i < 10000; i++) prefix[i + 1] = prefix[i] + i * i % 201 - 100;
    printf("%d\n", lead(0, atoi(v[1]), 1, true));
}
