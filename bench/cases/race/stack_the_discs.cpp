#include <bits/stdc++.h>
using namespace std;

int height;
vector<string> columns;
unordered_map<string, bool> memo;
char at(int x, int y) { return x >= 0 && x < (int)columns.size() && y < (int)columns[x].size() ? columns[x][y] : 0; }
bool wins(char colour) {
    string key;
    for (auto& column : columns) key += column, key += '|';
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    bool won = false;
    for (int x = 0; x < (int)columns.size() && !won; x++) {
        int y = columns[x].size();
        if (y == height || at(x - 1, y) == colour || at(x + 1, y) == colour) continue;
        columns[x].push_back(colour);
        won = !wins(colour ^ 1);
        columns[x].pop_back();
    }
    return memo[key] = won;
}
int main(int, char** v) {
    height = atoi(v[1]), columns.resize(atoi(v[2]));
    puts(wins('0') ? "win" : "lose");
}
