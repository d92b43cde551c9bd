#include <bits/stdc++.h>
using namespace std;

int n;
unordered_map<unsigned, int> memo;

int value(unsigned covered) {
    auto found = memo.find(covered);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (int first = 0; first < n; first++)
        for (int length : {2, 3, 5}) {
            unsigned arc = 0;
            for (int k = 0; k < length; k++) arc |= 1u << (first + k) % n;
            if (!(covered & arc)) seen |= 1ull << value(covered | arc);
        }
    return memo[covered] = __builtin_ctzll(~seen);
}

int main(int, char** v) {
    n = atoi(v[1]);
    printf("%d\n", value(0));
}
