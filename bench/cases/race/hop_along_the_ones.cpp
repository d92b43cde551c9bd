#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int count = atoi(v[3] + 6), last = 0;
    vector<int> totals;
    for (int k = 0; k < count; k++) totals.push_back(last += __builtin_popcount(k));
    vector<signed char> value(last + 101, -1);
    for (int k = count - 1; k >= 0; k--) {
        unsigned long long seen = 0;
        for (int step = 1; step <= 100; step++)
            if (value[totals[k] + step] >= 0) seen |= 1ull << value[totals[k] + step];
        value[totals[k]] = __builtin_ctzll(~seen);
    }
    printf("%d\n", value[0]);
}
