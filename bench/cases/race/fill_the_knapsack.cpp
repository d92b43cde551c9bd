#include <bits/stdc++.h>
using namespace std;

int n;
unordered_map<int, int> memo;
int best(int items, int room) {
    if (auto it = memo.find(items); it != memo.end()) return it->second;
    int most = INT_MIN;
    for (int i = 0; i < n; i++)
        if (int weight = 10 + i * i * 7 % 43; items >> i & 1 && weight <= room) most = max(most, 1 + i * 11 % 29 - best(items ^ 1 << i, room - weight));
    return memo[items] = most == INT_MIN ? 0 : most;
}
int main(int, char** v) {
    n = atoi(v[1]);
    printf("%d\n", best((1 << n) - 1, atoi(v[2])));
}
