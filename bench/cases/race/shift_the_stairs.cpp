#include <bits/stdc++.h>
using namespace std;

unordered_map<long long, int> memo;
int n;
int grundy(long long stairs) {
    if (auto it = memo.find(stairs); it != memo.end()) return it->second;
    int seen = 0;
    for (int i = 0; i < n; i++)
        for (long long k = 1; k <= min(stairs >> 6 * i & 63, 2LL); k++)
            seen |= 1 << grundy(stairs - (k << 6 * i) + (i ? k << 6 * (i - 1) : 0));
    return memo[stairs] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    long long stairs = 0;
    for (char* p = strtok(v[1], ","); p; p = strtok(nullptr, ",")) stairs |= atoll(p) << 6 * n++;
    printf("%d\n", grundy(stairs));
}
