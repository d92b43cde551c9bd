#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int rows = atoi(v[1]), n = rows * (rows + 1) / 2;
    vector<int> runs;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c <= r; c++)
            for (auto [dr, dc] : {pair{0, 1}, {1, 0}, {1, 1}})
                for (int i = r, j = c, run = 0; i < rows && j <= i; i += dr, j += dc) runs.push_back(run |= 1 << (i * (i + 1) / 2 + j));
    sort(runs.begin(), runs.end());
    runs.erase(unique(runs.begin(), runs.end()), runs.end());
    vector<char> g(1 << n);
    for (int mask = 1; mask < 1 << n; mask++) {
        unsigned long long seen = 0;
        for (int run : runs)
            if ((mask & run) == run) seen |= 1ull << g[mask ^ run];
        g[mask] = __builtin_ctzll(~seen);
    }
    printf("%d\n", g.back());
}
