#include <bits/stdc++.h>
using namespace std;

int depth;
vector<vector<array<int, 5>>> memo;
int number(int row, int col) { return (row * 131 + col * col * 7) % 100; }
int best(int row, int col, int streak) {
    if (row == depth) return 0;
    int& slot = memo[row][col][streak + 2];
    if (slot != INT_MIN) return slot;
    if (streak != -2) slot = number(row + 1, col) - best(row + 1, col, min(streak, 0) - 1);
    if (streak != 2) slot = max(slot, number(row + 1, col + 1) - best(row + 1, col + 1, max(streak, 0) + 1));
    return slot;
}
int main(int, char** v) {
    depth = atoi(strchr(v[5], '=') + 1);
    for (int row = 0; row < depth; row++) memo.emplace_back(row + 1, array{INT_MIN, INT_MIN, INT_MIN, INT_MIN, INT_MIN});
    printf("%d\n", best(0, 0, 0));
}
