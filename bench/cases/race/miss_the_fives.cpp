#include <bits/stdc++.h>
using namespace std;

int counts[5], weight[5];
vector<signed char> memo;

int value(int index, int total) {
    if (memo[index] >= 0) return memo[index];
    unsigned seen = 0;
    for (int r = 0; r < 5; r++)
        if (counts[r] && (total + r) % 5) {
            counts[r]--;
            seen |= 1u << value(index - weight[r], (total + r) % 5);
            counts[r]++;
        }
    return memo[index] = __builtin_ctz(~seen);
}

int main(int, char** v) {
    sscanf(v[1], "%d,%d,%d,%d,%d", counts, counts + 1, counts + 2, counts + 3, counts + 4);
    int size = 1;
    for (int r = 0; r < 5; r++) weight[r] = size, size *= counts[r] + 1;
    memo.assign(size, -1);
    printf("%d\n", value(size - 1, 1));
}
