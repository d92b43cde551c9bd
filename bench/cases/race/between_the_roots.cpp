#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 1), seen(n + 2);
    for (int heap = 1; heap <= n; heap++) {
        int least = ceil(pow(heap, 0.25)), most = floor(pow(heap, 0.5));
        for (int take = least; take <= most; take++) seen[g[heap - take]] = heap;
        while (seen[g[heap]] == heap) g[heap]++;
    }
    printf("%d\n", g[n]);
}
