#include <bits/stdc++.h>
using namespace std;

int n, before[4001];
vector<int> memo;
int best(int lo, int hi, int last, int from_left) {
    if (last > hi - lo) return 0;
    int& slot = memo[((lo * 182 + (n - hi - lo + 91)) * 91 + last) * 2 + from_left];
    if (slot) return slot - (1 << 30);
    int most = INT_MIN;
    for (int k = last; k <= min(last + 1, hi - lo); k++)
        most = max(most, from_left ? before[lo + k] - before[lo] - best(lo + k, hi, k, 0) : before[hi] - before[hi - k] - best(lo, hi - k, k, 1));
    slot = most + (1 << 30);
    return most;
}
int main(int, char** v) {
    n = atoi(v[2]);
    for (int i = 0; i < n; i++) before[i + 1] = before[i] + (37LL * i * i + 11 * i) % 2001 - 1000;
    memo.resize((size_t)(n / 2 + 92) * 182 * 91 * 2);
    printf("%d\n", best(0, n, 1, 1));
}
