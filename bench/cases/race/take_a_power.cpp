#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<unsigned char> g(N + 1);
    for (int n = 1; n <= N; n++) {
        unsigned seen = 0;
        for (int base : {3, 4})
            for (int power = 1; power <= max(n / 2, 1); power *= base) seen |= 1u << g[n - power];
        g[n] = __builtin_ctz(~seen);
    }
    printf("%d\n", g[N]);
}
