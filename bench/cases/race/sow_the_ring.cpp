#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int best(const vector<int>& pits) {
    if (auto it = memo.find(pits); it != memo.end()) return it->second;
    int n = pits.size(), most = INT_MIN;
    for (int i = 0; i < n; i++)
        if (pits[i]) {
            auto after = pits;
            after[i] = 0;
            for (int s = 1; s <= pits[i]; s++) after[(i + s) % n]++;
            int& last = after[(i + pits[i]) % n];
            if (last == 2) last = 0, most = max(most, 2 + best(after));
            else last--, most = max(most, -best(after));
        }
    return memo[pits] = most == INT_MIN ? 0 : most;
}
int main(int, char** v) {
    vector<int> pits;
    for (char* p = strtok(v[1], ","); p; p = strtok(nullptr, ",")) pits.push_back(atoi(p));
    printf("%d\n", best(pits));
}
