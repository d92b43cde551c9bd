#include <bits/stdc++.h>
using namespace std;

map<array<unsigned char, 12>, int> memo;
int grundy(array<unsigned char, 12> c) {
    if (auto it = memo.find(c); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (int i = 0; i < 11; i++) {
        if (c[i] && c[i + 1]) {
            auto d = c;
            d[i]--, d[i + 1]--, d[i + 2]++;
            seen |= 1u << grundy(d);
        }
        if (c[i] >= 2) {
            auto d = c;
            d[i] -= 2, d[i + 1]++;
            if (i) d[max(i - 2, 0)]++;
            seen |= 1u << grundy(d);
        }
    }
    return memo[c] = __builtin_ctz(~seen);
}
int main(int, char** v) { printf("%d\n", grundy({(unsigned char)atoi(v[1])})); }
