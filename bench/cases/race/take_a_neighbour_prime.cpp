#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> takes, g(n + 1), seen(2000, -1);
    for (int p = 2; p < 10000; p++) {
        bool prime = true;
        for (int d = 2; d * d <= p; d++) prime &= p % d != 0;
        if (prime) takes.push_back(p - 1);
    }
    for (int i = 0; i <= n; i++) {
        int most = min(i, max(10, i / 100));
        for (int take : takes) {
            if (take > most) break;
            seen[g[i - take]] = i;
        }
        while (seen[g[i]] == i) g[i]++;
    }
    printf("%d\n", g[n]);
}
