#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]);
    vector<int> g(N + 1), seen(4 * N);
    for (int n = 1; n <= N; n++) {
        for (int a = 1; a <= n / 2; a++)
            if (a % 2 || (n - a) % 2) seen[g[a] ^ g[n - a]] = n;
        if (int root = sqrt(n); root * root == n) seen[0] = n;
        while (seen[g[n]] == n) g[n]++;
    }
    printf("%d\n", g[N]);
}
