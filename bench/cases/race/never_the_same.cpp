#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> takes = {0};
    for (int k = 1; k * (k + 1) / 2 < 60; k++) takes.push_back(k * (k + 1) / 2);
    vector<array<char, 60>> g(n + 1);
    for (int stones = 1; stones <= n; stones++)
        for (int last : takes) {
            int seen = 0;
            for (int take : takes)
                if (take && take != last && take <= stones) seen |= 1 << g[stones - take][take];
            g[stones][last] = __builtin_ctz(~seen);
        }
    printf("%d\n", g[n][atoi(v[2])]);
}
