#include <bits/stdc++.h>
using namespace std;

int copies, limit, weight[8], left_[7];
vector<signed char> memo;
int grundy(int code, int total) {
    if (memo[code] >= 0) return memo[code];
    int seen = 0;
    for (int i = 0; i < 7; i++)
        if (left_[i] && total + i + 1 <= limit) {
            left_[i]--;
            seen |= 1 << grundy(code + weight[i], total + i + 1);
            left_[i]++;
        }
    return memo[code] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    copies = atoi(strchr(v[3], '=') + 1), limit = atoi(strchr(v[5], '=') + 1);
    weight[0] = 1;
    for (int i = 0; i < 7; i++) left_[i] = copies, weight[i + 1] = weight[i] * (copies + 1);
    memo.assign(weight[7], -1);
    printf("%d\n", grundy(0, 0));
}
