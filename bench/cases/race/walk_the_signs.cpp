#include <bits/stdc++.h>
using namespace std;

int n;
vector<string> grid;
vector<vector<int>> memo;
int best(int r, int c) {
    if (r == n - 1 && c == n - 1) return 0;
    int& slot = memo[r][c];
    if (slot != INT_MIN) return slot;
    if (r + 1 < n) slot = max(slot, (grid[r + 1][c] == '+' ? 1 : -1) - best(r + 1, c));
    if (c + 1 < n) slot = max(slot, (grid[r][c + 1] == '+' ? 1 : -1) - best(r, c + 1));
    return slot;
}
int main(int, char** v) {
    n = atoi(strchr(v[4], '=') + 1);
    string row;
    for (long i = 0; i < 2 * n; i++) row += "+-"[i * i * 13 % 101 % 2];
    for (int r = 0; r < n; r++) grid.push_back(row.substr(r * 7 % n, n));
    memo.assign(n, vector<int>(n, INT_MIN));
    printf("%d\n", best(0, 0));
}
