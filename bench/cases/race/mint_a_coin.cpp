#include <bits/stdc++.h>
using namespace std;

using Amounts = bitset<256>;
unordered_map<Amounts, int> memo;
int grundy(Amounts unpaid) {
    if (auto it = memo.find(unpaid); it != memo.end()) return it->second;
    bitset<256> seen;
    for (int coin = unpaid._Find_next(1); coin < 256; coin = unpaid._Find_next(coin)) {
        Amounts paid = ~unpaid;
        for (int shift = coin; shift < 256; shift *= 2) paid |= paid << shift;
        seen[grundy(~paid)] = 1;
    }
    int g = 0;
    while (seen[g]) g++;
    return memo[unpaid] = g;
}
int main(int, char** v) {
    Amounts paid = 1;
    for (int coin : {atoi(v[1]), atoi(v[2])})
        for (int shift = coin; shift < 256; shift *= 2) paid |= paid << shift;
    printf("%d\n", grundy(~paid));
}
