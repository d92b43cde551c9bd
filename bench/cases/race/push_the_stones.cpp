#include <bits/stdc++.h>
using namespace std;

int n;
unordered_map<unsigned, int> memo;
int grundy(unsigned strip) {
    if (auto it = memo.find(strip); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (int at = 0; at < n; at++) {
        if ((strip >> at & 3) == 2) seen |= 1u << grundy(strip ^ 3u << at);
        if ((strip >> at & 7) == 6) seen |= 1u << grundy(strip ^ 5u << at);
    }
    if (strip & 1) seen |= 1u << grundy(strip ^ 1);
    return memo[strip] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    n = atoi(v[1]);
    int stones = atoi(v[2]);
    printf("%d\n", grundy(((1u << stones) - 1) << (n - stones)));
}
