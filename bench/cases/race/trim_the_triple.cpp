#include <bits/stdc++.h>
using namespace std;

using Triple = array<long long, 3>;
map<Triple, int> memo;
int grundy(Triple t) {
    if (auto it = memo.find(t); it != memo.end()) return it->second;
    unsigned seen = 0;
    long long least = *min_element(t.begin(), t.end());
    for (int i = 0; i < 3; i++)
        if (t[i] > least)
            for (int d : {2, 3, 5}) {
                Triple next = t;
                next[i] /= d;
                sort(next.begin(), next.end());
                seen |= 1u << grundy(next);
            }
    return memo[t] = __builtin_ctz(~seen);
}
int main(int, char** v) { printf("%d\n", grundy({atoll(v[1]), atoll(v[2]), atoll(v[3])})); }
