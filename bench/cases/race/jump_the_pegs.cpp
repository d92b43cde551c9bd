#include <bits/stdc++.h>
using namespace std;

int rows, cols;
unordered_map<unsigned, bool> memo;
bool wins(unsigned pegs) {
    if (auto it = memo.find(pegs); it != memo.end()) return it->second;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            if (!(pegs >> (r * cols + c) & 1)) continue;
            for (auto [dr, dc] : {pair{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                int a = r + 2 * dr, b = c + 2 * dc, over = (r + dr) * cols + c + dc, to = a * cols + b;
                if (a < 0 || b < 0 || a >= rows || b >= cols || !(pegs >> over & 1) || pegs >> to & 1) continue;
                if (!wins(pegs ^ 1u << (r * cols + c) ^ 1u << over ^ 1u << to)) return memo[pegs] = true;
            }
        }
    return memo[pegs] = false;
}
int main(int, char** v) {
    rows = atoi(v[1]), cols = atoi(v[2]);
    puts(wins(((1u << rows * cols) - 1) ^ 1u << (cols + 1)) ? "win" : "lose");
}
