#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int best(const vector<int>& street) {
    if (auto it = memo.find(street); it != memo.end()) return it->second;
    int most = INT_MIN, n = street.size();
    for (int i = 0; i < n; i++)
        if (street[i]) {
            auto after = street;
            int near = -street[i];
            for (int j = max(i - 1, 0); j < min(i + 2, n); j++) near += street[j], after[j] = 0;
            most = max(most, street[i] + near / 10 - best(after));
        }
    return memo[street] = most == INT_MIN ? 0 : most;
}
int main(int, char** v) {
    vector<int> street;
    for (int i = 0; i < atoi(v[1]); i++) street.push_back(10 + i * i * 23 % 89);
    printf("%d\n", best(street));
}
