#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<short> g(n + 1);
    vector<int> seen(1000);
    for (int i = 1; i <= n; i++) {
        for (int k = 1; k < 200 && k * k * k <= i; k++) {
            int cube = k * k * k;
            seen[g[i - cube]] = i;
            if (i % 2 && cube < i) seen[g[i - cube - 1]] = i;
        }
        while (seen[g[i]] == i) g[i]++;
    }
    printf("%d\n", g[n]);
}
