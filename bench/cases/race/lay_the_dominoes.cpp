#include <bits/stdc++.h>
using namespace std;

int n, one[28], other[28];
vector<signed char> memo;
int grundy(int stock, int head, int tail) {
    if (head > tail) swap(head, tail);
    signed char& slot = memo[(size_t)stock * 28 + tail * (tail + 1) / 2 + head];
    if (slot) return slot - 1;
    unsigned seen = 0;
    for (int i = 0; i < n; i++)
        if (stock >> i & 1) {
            if (one[i] == head || other[i] == head) seen |= 1u << grundy(stock ^ 1 << i, one[i] + other[i] - head, tail);
            if (one[i] == tail || other[i] == tail) seen |= 1u << grundy(stock ^ 1 << i, head, one[i] + other[i] - tail);
        }
    slot = __builtin_ctz(~seen) + 1;
    return slot - 1;
}
int main(int, char** v) {
    for (int a = 0, i = 0; a < 7; a++)
        for (int b = a; b < 7; b++) one[i] = a, other[i++] = b;
    n = atoi(v[1]);
    memo.resize((size_t)28 << n);
    printf("%d\n", grundy((1 << n) - 1, 0, 1));
}
