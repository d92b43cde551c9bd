#include <bits/stdc++.h>
using namespace std;

int n;
unsigned graph[30];
vector<signed char> memo;

int value(unsigned alive) {
    if (memo[alive] >= 0) return memo[alive];
    unsigned seen = 0;
    for (int v = 0; v < n; v++)
        if (alive >> v & 1 && __builtin_parity(graph[v] & alive)) seen |= 1u << value(alive ^ 1u << v);
    return memo[alive] = __builtin_ctz(~seen);
}

int main(int, char** v) {
    n = atoi(v[1]);
    for (int a = 0; a < 30; a++)
        for (int b = 0; b < a; b++)
            if ((a * b + a + b) % 5 < 2) graph[a] |= 1u << b, graph[b] |= 1u << a;
    memo.assign(1u << n, -1);
    printf("%d\n", value((1u << n) - 1));
}
