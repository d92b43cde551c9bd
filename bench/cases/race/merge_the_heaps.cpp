#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(const vector<int>& heaps) {
    if (heaps.empty()) return 0;
    if (auto it = memo.find(heaps); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    int n = heaps.size();
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++) {
            if ((i && heaps[i] == heaps[i - 1]) || heaps[j] == heaps[j - 1]) continue;
            vector<int> rest = heaps;
            rest[j] += rest[i];
            rest.erase(rest.begin() + i);
            sort(rest.begin(), rest.end());
            seen |= 1ull << grundy(rest);
        }
    vector<int> rest = heaps;
    if (!--rest[0]) rest.erase(rest.begin());
    seen |= 1ull << grundy(rest);
    return memo[heaps] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    int total = atoi(v[1]);
    vector<int> heaps(total / 4, 1);
    heaps.insert(heaps.end(), total / 8, 2), heaps.insert(heaps.end(), total / 6, 3);
    printf("%d\n", grundy(heaps));
}
