#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(vector<int> rows) {
    rows.erase(remove(rows.begin(), rows.end(), 0), rows.end());
    sort(rows.begin(), rows.end());
    if (auto it = memo.find(rows); it != memo.end()) return it->second;
    bitset<64> seen;
    for (size_t i = 0; i < rows.size(); i++)
        for (int left = 0; left < rows[i]; left++)
            for (int right = left; right < rows[i] - left; right++) {
                auto after = rows;
                after[i] = left, after.push_back(right);
                seen[grundy(after)] = 1;
            }
    int g = 0;
    while (seen[g]) g++;
    return memo[rows] = g;
}
int main(int, char** v) {
    vector<int> rows;
    for (char* row = strtok(v[1], ","); row; row = strtok(nullptr, ",")) rows.push_back(atoi(row));
    printf("%d\n", grundy(rows));
}
