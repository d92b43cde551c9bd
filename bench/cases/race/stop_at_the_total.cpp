#include <bits/stdc++.h>
using namespace std;

int values, copies, stock[16], weight[16];
vector<signed char> memo;
int grundy(int code, int room) {
    if (memo[code] >= 0) return memo[code];
    int seen = 0;
    for (int i = 0; i < values && i < room; i++)
        if (stock[i]) {
            stock[i]--;
            seen |= 1 << grundy(code + weight[i], room - i - 1);
            stock[i]++;
        }
    return memo[code] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    values = atoi(v[1]), copies = atoi(v[2]), weight[0] = 1;
    for (int i = 0; i < values; i++) stock[i] = copies, weight[i + 1] = weight[i] * (copies + 1);
    memo.assign(weight[values], -1);
    printf("%d\n", grundy(0, atoi(v[3])));
}
