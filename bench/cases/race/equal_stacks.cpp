#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 2), seen(2 * n + 4);
    for (int h = 1; h <= n; h++) {
        seen[g[h - 1]] = h;
        for (int parts = 2; parts <= h; parts++) {
            int low = h / parts, taller = h % parts;
            seen[(taller % 2 ? g[low + 1] : 0) ^ ((parts - taller) % 2 ? g[low] : 0)] = h;
        }
        while (seen[g[h]] == h) g[h]++;
    }
    printf("%d\n", g[n]);
}
