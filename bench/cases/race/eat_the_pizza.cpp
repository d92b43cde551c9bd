#include <bits/stdc++.h>
using namespace std;

int n;
vector<int> slices;
vector<vector<int>> memo;
int best(int first, int count) {
    if (!count) return 0;
    int& slot = memo[first][count];
    if (slot != INT_MIN) return slot;
    for (auto [taken, rest] : {pair{first, (first + 1) % n}, {(first + count - 1) % n, first}}) {
        int weight = slices[taken], after = best(rest, count - 1);
        slot = max(slot, weight + (weight % 2 ? -after : after));
    }
    return slot;
}
int main(int, char** v) {
    n = atoi(v[2]);
    for (long i = 0; i < n; i++) slices.push_back((i * i * 17 + 4 * i) % 53 + 1);
    memo.assign(n, vector<int>(n + 1, INT_MIN));
    printf("%d\n", best(0, n));
}
