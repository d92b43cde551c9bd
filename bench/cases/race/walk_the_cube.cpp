#include <bits/stdc++.h>
using namespace std;

int dimensions;
unordered_map<long long, int> memo;

int value(int corner, long long visited) {
    auto found = memo.find(visited << 5 | corner);
    if (found != memo.end()) return found->second;
    unsigned seen = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        int to = corner ^ 1 << axis;
        if (to < 24 && !(visited >> to & 1)) seen |= 1u << value(to, visited | 1ll << to);
    }
    return memo[visited << 5 | corner] = __builtin_ctz(~seen);
}

int main(int, char** v) {
    dimensions = atoi(v[3] + 11);
    printf("%d\n", value(atoi(v[1]), 1ll << atoi(v[1])));
}
