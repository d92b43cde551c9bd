#include <bits/stdc++.h>
using namespace std;

int n, follows[36];
unordered_map<long long, bool> memo;
bool wins(int mine, int yours, int allowed, int last) {
    long long key = (long long)(mine | yours) << 6 | last;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    for (int rest = mine & allowed; rest; rest &= rest - 1) {
        int card = __builtin_ctz(rest);
        if (!wins(yours, mine ^ 1 << card, follows[card], card)) return memo[key] = true;
    }
    return memo[key] = false;
}
int main(int, char** v) {
    n = atoi(strchr(v[3], '=') + 1);
    for (int i = 0; i < 2 * n; i++)
        for (int j = 0; j < 2 * n; j++)
            if (i * 7 / 3 % 4 == j * 7 / 3 % 4 || abs(i * 5 % 9 - j * 5 % 9) <= 1) follows[i] |= 1 << j;
    puts(wins((1 << n) - 1, ((1 << n) - 1) << n, -1, 63) ? "win" : "lose");
}
