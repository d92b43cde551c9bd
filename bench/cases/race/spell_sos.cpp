#include <bits/stdc++.h>
using namespace std;

int n, weight[20];
char strip[24];
vector<signed char> memo;
int best(int code, int left) {
    if (!left) return 0;
    if (memo[code]) return memo[code] - 2;
    int most = -1;
    for (int i = 0; i < n && most < 1; i++) {
        if (strip[i] != '_') continue;
        for (int k = 1; k <= 2 && most < 1; k++) {
            strip[i] = "_SO"[k];
            most = max(most, strstr(strip, "SOS") ? 1 : -best(code + k * weight[i], left - 1));
        }
        strip[i] = '_';
    }
    memo[code] = most + 2;
    return most;
}
int main(int, char** v) {
    n = atoi(v[1]), weight[0] = 1;
    for (int i = 0; i < n; i++) strip[i] = '_', weight[i + 1] = 3 * weight[i];
    memo.resize(weight[n]);
    puts(array{"lose", "draw", "win"}[best(0, n) + 1]);
}
