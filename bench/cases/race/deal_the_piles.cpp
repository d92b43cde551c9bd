#include <bits/stdc++.h>
using namespace std;

using Piles = array<int, 4>;
map<Piles, int> memo;
int grundy(Piles piles) {
    sort(piles.begin(), piles.end());
    if (auto it = memo.find(piles); it != memo.end()) return it->second;
    bitset<256> seen;
    for (int giver = 0; giver < 4; giver++) {
        for (int taker = 0; taker < giver; taker++)
            for (int count = 1; count <= (piles[giver] - piles[taker]) / 2; count++) {
                Piles after = piles;
                after[giver] -= count, after[taker] += count;
                seen[grundy(after)] = 1;
            }
        Piles after = piles;
        if (after[giver]--) seen[grundy(after)] = 1;
    }
    int g = 0;
    while (seen[g]) g++;
    return memo[piles] = g;
}
int main(int, char** v) {
    Piles piles;
    sscanf(v[1], "%d,%d,%d,%d", &piles[0], &piles[1], &piles[2], &piles[3]);
    printf("%d\n", grundy(piles));
}
