#include <bits/stdc++.h>
using namespace std;

map<vector<int>, bool> memo;

bool wins(const vector<int>& rows) {
    if (rows.empty()) return true;
    auto found = memo.find(rows);
    if (found != memo.end()) return found->second;
    auto after = [&](int index, int a, int b) {
        vector<int> rest = rows;
        rest.erase(rest.begin() + index);
        for (int piece : {a, b})
            if (piece) rest.insert(upper_bound(rest.begin(), rest.end(), piece), piece);
        return rest;
    };
    for (int i = 0; i < (int)rows.size(); i++) {
        if (rows[i] == 1 && !wins(after(i, 0, 0))) return memo[rows] = true;
        for (int left = 0; left < rows[i] / 2; left++)
            if (!wins(after(i, left, rows[i] - 2 - left))) return memo[rows] = true;
    }
    return memo[rows] = false;
}

int main(int, char** v) {
    vector<int> rows;
    for (char* p = strtok(v[1], ","); p; p = strtok(nullptr, ",")) rows.push_back(atoi(p));
    sort(rows.begin(), rows.end());
    puts(wins(rows) ? "win" : "lose");
}
