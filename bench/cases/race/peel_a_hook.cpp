#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(const vector<int>& shape) {
    if (auto it = memo.find(shape); it != memo.end()) return it->second;
    int n = shape.size();
    vector<int> beads(n);
    for (int i = 0; i < n; i++) beads[i] = shape[i] + n - 1 - i;
    long long seen = 0;
    for (int i = 0; i < n; i++)
        for (int size = 1; size <= min(3, beads[i]); size++)
            if (!count(beads.begin(), beads.end(), beads[i] - size)) {
                auto after = beads;
                after[i] -= size;
                sort(after.rbegin(), after.rend());
                for (int j = 0; j < n; j++) after[j] -= n - 1 - j;
                seen |= 1LL << grundy(after);
            }
    return memo[shape] = __builtin_ctzll(~seen);
}
int main(int, char** v) { printf("%d\n", grundy(vector<int>(atoi(v[1]), atoi(v[2])))); }
