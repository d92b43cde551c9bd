#include <bits/stdc++.h>
using namespace std;

int n;
unordered_map<unsigned long long, int> memo;
using Ring = array<int, 13>;

int lead(const Ring& pits) {
    unsigned long long key = 0;
    for (int i = 0; i <= 2 * n; i++)
        if (i != n) key = key * 32 + pits[i];
    auto found = memo.find(key);
    if (found != memo.end()) return found->second;
    int best = INT_MIN, length = 2 * n + 1;
    for (int pit = 0; pit < n; pit++) {
        if (!pits[pit]) continue;
        Ring ring = pits, turned = {};
        ring[pit] = 0;
        for (int step = 1; step <= pits[pit]; step++) ring[(pit + step) % length]++;
        int store = exchange(ring[n], 0);
        for (int i = 0; i < n; i++) turned[i] = ring[n + 1 + i], turned[n + 1 + i] = ring[i];
        best = max(best, (pit + pits[pit]) % length == n ? store + lead(ring) : store - lead(turned));
    }
    return memo[key] = best == INT_MIN ? 0 : best;
}

int main(int, char** v) {
    Ring pits = {};
    for (char* p = strtok(v[1], ","); p; p = strtok(nullptr, ",")) pits[n++] = atoi(p);
    int at = n + 1;
    for (char* p = strtok(v[2], ","); p; p = strtok(nullptr, ",")) pits[at++] = atoi(p);
    printf("%d\n", lead(pits));
}
