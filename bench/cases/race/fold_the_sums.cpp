#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int best(const string& row) {
    if (row.size() < 2) return 0;
    if (auto it = memo.find(row); it != memo.end()) return it->second;
    int most = INT_MIN;
    for (size_t i = 0; i + 1 < row.size(); i++)
        for (int sign : {1, -1}) {
            int merged = (row[i] + sign * row[i + 1] + 10) % 10;
            most = max(most, merged - best(row.substr(0, i) + char(merged) + row.substr(i + 2)));
        }
    return memo[row] = most;
}
int main(int, char** v) {
    string row;
    for (int i = 0; i < atoi(v[1]); i++) row += char((i * i + 3) % 10);
    printf("%d\n", best(row));
}
