#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<bool> composite(n + 1);
    vector<int> takes, g(n + 1), seen(n + 1);
    for (long p = 2; p <= n; p++) {
        if (composite[p]) continue;
        for (long multiple = p * p; multiple <= n; multiple += p) composite[multiple] = true;
        for (long power = p; power <= n; power *= p) takes.push_back(power);
    }
    sort(takes.begin(), takes.end());
    for (int heap = 1; heap <= n; heap++) {
        for (int take : takes) {
            if (take > heap) break;
            seen[g[heap - take]] = heap;
        }
        while (seen[g[heap]] == heap) g[heap]++;
    }
    printf("%d\n", g[n]);
}
