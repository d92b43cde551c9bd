#include <bits/stdc++.h>
using namespace std;

vector<unsigned> planks;
unordered_map<unsigned, int> memo;
int grundy(unsigned floor) {
    auto found = memo.find(floor);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (unsigned plank : planks)
        if (!(floor & plank)) seen |= 1ULL << grundy(floor | plank);
    return memo[floor] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    int rows = atoi(v[1]), cols = atoi(v[2]);
    auto bit = [&](int r, int c) { return 1U << (r * cols + c); };
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            if (c + 1 < cols) planks.push_back(bit(r, c) | bit(r, c + 1));
            if (r + 2 < rows) planks.push_back(bit(r, c) | bit(r + 1, c) | bit(r + 2, c));
        }
    printf("%d\n", grundy(0));
}
