#include <bits/stdc++.h>
using namespace std;

int cols, rows, cell[8][8], height[8];
unordered_map<unsigned long long, int> memo;
bool in_line(int x, int y, int player) {
    for (auto [dx, dy] : {pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
        int run = 1;
        for (int sign : {1, -1})
            for (int i = x + sign * dx, j = y + sign * dy; i >= 0 && i < cols && j >= 0 && j < rows && cell[i][j] == player;
                 i += sign * dx, j += sign * dy)
                run++;
        if (run >= 3) return true;
    }
    return false;
}
int best(unsigned long long key, int player) {
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    int most = -2;
    for (int x = 0; x < cols && most < 1; x++) {
        int y = height[x];
        if (y == rows) continue;
        if (in_line(x, y, player)) {
            most = max(most, -1);
            continue;
        }
        cell[x][height[x]++] = player;
        most = max(most, -best(key | (unsigned long long)player << 2 * (x * rows + y), 3 - player));
        cell[x][--height[x]] = 0;
    }
    return memo[key] = most == -2 ? 0 : most;
}
int main(int, char** v) {
    cols = atoi(v[1]), rows = atoi(v[2]);
    puts(array{"lose", "draw", "win"}[best(0, 1) + 1]);
}
