#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(vector<int> p) {
    sort(p.begin(), p.end());
    if (auto it = memo.find(p); it != memo.end()) return it->second;
    int n = p.size();
    unsigned long long seen = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            if (p[j] < p[i] && p[i] != p[i - 1] && (j == 0 || p[j] != p[j - 1])) {
                vector<int> q = p;
                q[i] = p[j];
                seen |= 1ull << grundy(q);
            }
    if (p.back() > 0) {
        vector<int> q = p;
        q.back()--;
        seen |= 1ull << grundy(q);
    }
    return memo[p] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    vector<int> p;
    for (char* s = strtok(v[1], ","); s; s = strtok(0, ",")) p.push_back(atoi(s));
    printf("%d\n", grundy(p));
}
