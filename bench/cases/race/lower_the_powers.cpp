#include <bits/stdc++.h>
using namespace std;

map<__int128, int> memo;
int grundy(__int128 mask) {
    if (auto it = memo.find(mask); it != memo.end()) return it->second;
    bitset<128> seen;
    for (int k = 1; mask >> k; k++) seen[grundy((mask >> k | (mask & (((__int128)1 << k) - 1))) & ~1ll)] = 1;
    int g = 0;
    while (seen[g]) g++;
    return memo[mask] = g;
}
int main(int, char** v) {
    __int128 mask = 0;
    for (int e = 1; e <= atoi(v[1]); e++)
        if (e * e % 13 < 4) mask |= (__int128)1 << e;
    printf("%d\n", grundy(mask));
}
