#include <bits/stdc++.h>
using namespace std;

int g[6100][6100], seen[16000];
int main(int, char** v) {
    int A = atoi(v[1]), B = atoi(v[2]), stamp = 0;
    for (int a = 1; a <= A; a++)
        for (int b = a; b <= B; b++) {
            seen[g[a - 1][b]] = ++stamp;
            seen[g[min(a, b - 1)][max(a, b - 1)]] = stamp;
            for (int c = b - a; c >= 0; c -= a) seen[g[min(a, c)][max(a, c)]] = stamp;
            while (seen[g[a][b]] == stamp) g[a][b]++;
        }
    printf("%d\n", g[A][B]);
}
