#include <bits/stdc++.h>
using namespace std;

unordered_map<string, bool> memo[2];
bool wins(const string& cells, int side) {
    if (auto it = memo[side].find(cells); it != memo[side].end()) return it->second;
    for (int i = 0; i < (int)cells.size(); i++)
        if (cells[i] == "LR"[side]) {
            int gap = i;
            while (gap > 0 && cells[gap] != '_') gap--;
            string next = cells;
            next.erase(gap, 1).insert(i, 1, '_');
            if (!wins(next, !side)) return memo[side][cells] = true;
        }
    return memo[side][cells] = false;
}
int main(int, char** v) { puts(wins(v[1], 0) ? "win" : "lose"); }
