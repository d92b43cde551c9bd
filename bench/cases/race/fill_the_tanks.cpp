#include <bits/stdc++.h>
using namespace std;

map<array<int, 3>, int> memo;

int value(const array<int, 3>& room) {
    auto found = memo.find(room);
    if (found != memo.end()) return found->second;
    unsigned seen = 0;
    for (int litres = 1; litres <= 3; litres++)
        for (int tank = 0; tank < 3; tank++) {
            auto next = room;
            next[tank] -= litres;
            auto [least, most] = minmax({next[0], next[1], next[2]});
            if (least >= 0 && most - least <= 40) seen |= 1u << value(next);
        }
    return memo[room] = __builtin_ctz(~seen);
}

int main(int, char** v) { printf("%d\n", value({atoi(v[1]), atoi(v[2]), atoi(v[3])})); }
