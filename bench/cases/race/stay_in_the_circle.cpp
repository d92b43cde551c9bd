#include <bits/stdc++.h>
using namespace std;

int radius, side;
vector<array<signed char, 4>> memo;
int grundy(int x, int y, bool mine, bool yours) {
    signed char& slot = memo[(x + radius) * side + y + radius][2 * mine + yours];
    if (slot) return slot - 1;
    int seen = mine ? 1 << grundy(y, x, yours, false) : 0;
    for (int i = 0; i < 12; i++) {
        int a = x + i * i % 17 + 1, b = y + i * 5 % 13;
        if (a * a + b * b <= radius * radius) seen |= 1 << grundy(a, b, yours, mine);
    }
    return (slot = __builtin_ctz(~seen) + 1) - 1;
}
int main(int, char** v) {
    radius = atoi(strchr(v[6], '=') + 1), side = 2 * radius + 1;
    memo.resize(side * side);
    printf("%d\n", grundy(atoi(v[1]), atoi(v[2]), true, true));
}
