#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int A = atoi(v[1]), B = atoi(v[2]);
    vector g(A + 1, vector<char>(B + 1));
    for (int a = 1; a <= A; a++)
        for (int b = 1; b <= B; b++) {
            int common = __gcd(a, b), digit = min(a, b) % 10;
            int seen = 1 << g[a - 1][b] | 1 << g[a][b - 1] | 1 << g[a - common][b] | 1 << g[a][b - common];
            if (digit) seen |= 1 << g[a - digit][b - digit];
            g[a][b] = __builtin_ctz(~seen);
        }
    printf("%d\n", g[A][B]);
}
