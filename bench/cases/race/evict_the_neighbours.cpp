#include <bits/stdc++.h>
using namespace std;

const int N = 44;
unsigned long long later[N];
unordered_map<unsigned long long, int> memo;
int grundy(unsigned long long alive) {
    auto found = memo.find(alive);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (int v = 0; v < N; v++)
        if (alive >> v & 1 && later[v] & alive) seen |= 1ULL << grundy(alive & ~later[v] & ~(1ULL << v));
    return memo[alive] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    for (int a = 0; a < N; a++)
        for (int b = a + 1; b < N; b++)
            if ((a * a + 3 * b * b + a * b) % 7 < 3) later[a] |= 1ULL << b;
    printf("%d\n", grundy((1ULL << atoi(v[1])) - 1));
}
