#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int A = atoi(v[1]), B = atoi(v[2]);
    vector<vector<char>> g(A + 1, vector<char>(B + 1));
    for (int a = 0; a <= A; a++)
        for (int b = 0; b <= B; b++) {
            int seen = 0, common = gcd(a, b);
            for (int take : {1, b, common})
                if (0 < take && take <= a) seen |= 1 << g[a - take][b];
            for (int take : {1, a, common})
                if (0 < take && take <= b) seen |= 1 << g[a][b - take];
            g[a][b] = __builtin_ctz(~seen);
        }
    printf("%d\n", g[A][B]);
}
