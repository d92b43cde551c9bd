#include <bits/stdc++.h>
using namespace std;

int rows, cols;
unordered_map<unsigned long long, bool> memo;

bool wins(unsigned long long floes, int mine, int theirs) {
    unsigned long long key = floes << 12 | mine << 6 | theirs;
    auto found = memo.find(key);
    if (found != memo.end()) return found->second;
    for (int r = max(mine / cols - 1, 0); r <= min(mine / cols + 1, rows - 1); r++)
        for (int c = max(mine % cols - 1, 0); c <= min(mine % cols + 1, cols - 1); c++) {
            int to = r * cols + c;
            if (floes >> to & 1 && !wins(floes ^ 1ULL << to, theirs, to)) return memo[key] = true;
        }
    return memo[key] = false;
}

int main(int, char** v) {
    rows = atoi(v[1]), cols = atoi(v[2]);
    int white = rows * cols - 2;
    puts(wins((1ULL << rows * cols) - 2 - (1ULL << white), 0, white) ? "win" : "lose");
}
