#include <bits/stdc++.h>
using namespace std;

unordered_set<int> stones;
vector<array<signed char, 101>> memo;
int main(int, char** v) {
    int end = 20 * atoi(strchr(v[4], '=') + 1);
    for (long place = 0; place < end; place++)
        if (place * place % 7 != 2) stones.insert(place);
    memo.resize(end);
    for (int place = end - 1; place >= 0; place--)
        for (int leap = 1; leap <= 100; leap++) {
            int seen = 0;
            for (int length = leap - 1; length <= leap + 1; length++)
                if (0 < length && length <= 100 && stones.count(place + length)) seen |= 1 << memo[place + length][length];
            memo[place][leap] = __builtin_ctz(~seen);
        }
    printf("%d\n", memo[atoi(v[1])][atoi(v[2])]);
}
