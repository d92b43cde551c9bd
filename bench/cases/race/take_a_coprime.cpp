#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 1), seen(n + 2);
    for (int heap = 1; heap <= n; heap++) {
        for (int take = 1; take <= heap; take++)
            if (__gcd(take, heap) == 1) seen[g[heap - take]] = heap;
        while (seen[g[heap]] == heap) g[heap]++;
    }
    printf("%d\n", g[n]);
}
