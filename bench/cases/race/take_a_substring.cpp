#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<unsigned char> g(N + 1);
    for (int n = 10; n <= N; n++) {
        unsigned long long seen = 0;
        for (int front = n; front; front /= 10)
            for (int power = 10; power / 10 <= front; power *= 10)
                if (int piece = front % power; piece && piece < n) seen |= 1ull << g[n - piece];
        g[n] = __builtin_ctzll(~seen);
    }
    printf("%d\n", g[N]);
}
