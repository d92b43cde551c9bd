#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;

int lead(const vector<int>& row) {
    if (row.size() < 3) return 0;
    auto found = memo.find(row);
    if (found != memo.end()) return found->second;
    int best = INT_MIN;
    for (size_t i = 1; i + 1 < row.size(); i++) {
        auto next = row;
        next.erase(next.begin() + i);
        best = max(best, row[i] * min(row[i - 1], row[i + 1]) - lead(next));
    }
    return memo[row] = best;
}

int main(int, char** v) {
    vector<int> row;
    for (int i = 1; i < atoi(v[1]) + 3; i++) row.push_back(i * i % 23 + i);
    printf("%d\n", lead(row));
}
