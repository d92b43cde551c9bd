#include <bits/stdc++.h>
using namespace std;

int rows = 4, cols;
vector<vector<array<int, 3>>> through;
unordered_map<string, int> memo;
int grundy(string& board) {
    if (auto it = memo.find(board); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (int cell = 0; cell < rows * cols; cell++) {
        if (board[cell] == 'x') continue;
        board[cell] = 'x';
        bool allowed = true;
        for (auto [a, b, c] : through[cell]) allowed &= !(board[a] == 'x' && board[b] == 'x' && board[c] == 'x');
        if (allowed) seen |= 1u << grundy(board);
        board[cell] = 'o';
    }
    return memo[board] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    cols = atoi(strchr(v[3], '=') + 1);
    through.resize(rows * cols);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            for (auto [dr, dc] : {pair{0, 1}, {1, 0}, {1, 1}, {1, -1}})
                if (r + 2 * dr < rows && c + 2 * dc >= 0 && c + 2 * dc < cols) {
                    int at = r * cols + c, step = dr * cols + dc;
                    for (int k = 0; k < 3; k++) through[at + k * step].push_back({at, at + step, at + 2 * step});
                }
    string board(rows * cols, 'o');
    printf("%d\n", grundy(board));
}
