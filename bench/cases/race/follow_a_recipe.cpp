#include <bits/stdc++.h>
using namespace std;

using Larder = array<int, 5>;
const Larder uses[] = {{3, 1, 0, 0, 0}, {0, 2, 2, 0, -1}, {1, 0, 1, 2, 0}, {2, 0, 0, -1, 2}, {0, 1, 0, 1, 1}, {1, 1, 1, 0, 0}};
const int price[] = {4, 3, 6, 5, 2, 3};
map<Larder, int> memo;

int lead(const Larder& larder) {
    auto found = memo.find(larder);
    if (found != memo.end()) return found->second;
    int best = INT_MIN;
    for (int dish = 0; dish < 6; dish++) {
        Larder after;
        for (int i = 0; i < 5; i++) after[i] = larder[i] - uses[dish][i];
        if (*min_element(after.begin(), after.end()) >= 0) best = max(best, price[dish] - lead(after));
    }
    return memo[larder] = best == INT_MIN ? 0 : best;
}

int main(int, char** v) {
    Larder larder;
    sscanf(v[1], "%d,%d,%d,%d,%d", &larder[0], &larder[1], &larder[2], &larder[3], &larder[4]);
    printf("%d\n", lead(larder));
}
