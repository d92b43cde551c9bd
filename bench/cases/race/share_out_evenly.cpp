#include <bits/stdc++.h>
using namespace std;

map<multiset<int>, int> memo;

int value(const multiset<int>& heaps) {
    auto found = memo.find(heaps);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (auto at = heaps.begin(); at != heaps.end(); at = heaps.upper_bound(*at)) {
        auto replace = [&](int size, int parts) {
            auto next = heaps;
            next.erase(next.find(*at));
            while (size && parts--) next.insert(size);
            seen |= 1ull << value(next);
        };
        for (int taken = 1; taken <= min(2, *at); taken++) replace(*at - taken, 1);
        for (int parts = 2; parts <= 4; parts++)
            if (*at > 1 && (*at - 1) % parts == 0) replace((*at - 1) / parts, parts);
    }
    return memo[heaps] = __builtin_ctzll(~seen);
}

int main(int, char** v) { printf("%d\n", value({atoi(v[1])})); }
