#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[3], '=') + 1);
    vector<int> row(n), place(n + 1), g(n), seen(n + 1);
    for (int i = 0; i < n; i++) row[i] = i * 7919LL % n + 1, place[row[i]] = i;
    for (int step = n; step >= 1; step--) {
        int i = place[step];
        for (int j = i % step; j < n; j += step)
            if (row[j] > step) seen[g[j]] = step;
        while (seen[g[i]] == step) g[i]++;
    }
    printf("%d\n", g[atoi(v[1])]);
}
