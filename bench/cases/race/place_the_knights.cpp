#include <bits/stdc++.h>
using namespace std;

vector<unsigned long long> covers;
unordered_map<unsigned long long, int> memo;

int value(unsigned long long free) {
    auto found = memo.find(free);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (auto rest = free; rest; rest &= rest - 1) seen |= 1ull << value(free & ~covers[__builtin_ctzll(rest)]);
    return memo[free] = __builtin_ctzll(~seen);
}

int main(int, char** v) {
    int rows = atoi(v[1]), cols = atoi(v[2]), n = rows * cols;
    covers.resize(n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (i == j || abs(i / cols - j / cols) * abs(i % cols - j % cols) == 2) covers[i] |= 1ull << j;
    printf("%d\n", value((1ull << n) - 1));
}
