#include <bits/stdc++.h>
using namespace std;

int counts[5], weight[6] = {1};
vector<signed char> memo;
int grundy(int code, int total) {
    if (memo[code] >= 0) return memo[code];
    int seen = 0;
    for (int worth = 0; worth < 5; worth++)
        if (counts[worth] && (total + worth) % 5) {
            counts[worth]--;
            seen |= 1 << grundy(code + weight[worth], (total + worth) % 5);
            counts[worth]++;
        }
    return memo[code] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    int i = 0;
    for (char* count = strtok(v[1], ","); count; count = strtok(nullptr, ","), i++) counts[i] = atoi(count), weight[i + 1] = weight[i] * (counts[i] + 1);
    memo.assign(weight[5], -1);
    printf("%d\n", grundy(0, atoi(v[2])));
}
