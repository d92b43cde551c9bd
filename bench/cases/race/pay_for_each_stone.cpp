#include <bits/stdc++.h>
using namespace std;

unordered_map<long long, int> memo;

int value(int stones, int purse, int other) {
    long long key = (long long)purse << 20 | other;
    auto found = memo.find(key);
    if (found != memo.end()) return found->second;
    unsigned seen = 0;
    for (int take : {1, 3, 4})
        if (take <= min(stones, purse)) seen |= 1u << value(stones - take, other, purse - take);
    return memo[key] = __builtin_ctz(~seen);
}

int main(int, char** v) { printf("%d\n", value(atoi(v[1]), atoi(v[2]), atoi(v[3]))); }
