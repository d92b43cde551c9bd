#include <bits/stdc++.h>
using namespace std;

int before[4002];
vector<vector<int>> memo;
int best(int lo, int hi) {
    if (hi - lo == 1) return 0;
    int& slot = memo[lo][hi];
    if (slot != INT_MIN) return slot;
    int most = INT_MIN;
    for (int mid = lo + 1; mid < hi; mid++) {
        int left = before[mid] - before[lo], right = before[hi] - before[mid];
        if (left <= right) most = max(most, left - best(lo, mid));
        if (right <= left) most = max(most, right - best(mid, hi));
    }
    return slot = most;
}
int main(int, char** v) {
    int n = atoi(v[2]);
    for (int i = 0; i < n; i++) before[i + 1] = before[i] + (i * i * 13 + 5) % 97 + 1;
    memo.assign(n + 1, vector<int>(n + 1, INT_MIN));
    printf("%d\n", best(0, n));
}
