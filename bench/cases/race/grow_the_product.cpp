#include <bits/stdc++.h>
using namespace std;

long long limit;
unordered_map<long long, int> memo;
int grundy(long long product) {
    if (auto it = memo.find(product); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (int k = 2; k <= 24 && product * k <= limit; k++) seen |= 1u << grundy(product * k);
    return memo[product] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    limit = atoll(v[1]);
    printf("%d\n", grundy(1));
}
