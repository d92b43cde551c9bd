#include <bits/stdc++.h>
using namespace std;

int n;
map<vector<int>, bool> memo;
bool is_safe(const vector<int>& said, int x) {
    for (size_t i = 0; i < said.size(); i++)
        for (size_t j = i + 1; j < said.size(); j++)
            if (int a = said[i], b = said[j]; x == 2 * b - a || x == 2 * a - b || a + b == 2 * x) return false;
    return true;
}
bool wins(const vector<int>& said) {
    if (auto it = memo.find(said); it != memo.end()) return it->second;
    for (int x = 1; x <= n; x++)
        if (!count(said.begin(), said.end(), x) && is_safe(said, x)) {
            auto after = said;
            after.insert(lower_bound(after.begin(), after.end(), x), x);
            if (!wins(after)) return memo[said] = true;
        }
    return memo[said] = false;
}
int main(int, char** v) {
    n = atoi(v[1]);
    puts(wins({}) ? "win" : "lose");
}
