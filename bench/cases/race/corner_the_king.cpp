#include <bits/stdc++.h>
using namespace std;

int n;
bool is_open(int r, int c) { return r >= 0 && r < n && c >= 0 && c < n && (r * 5 + c * c) % 7 != 3; }
int main(int, char** v) {
    n = atoi(strchr(v[5], '=') + 1);
    int cells = n * n, a, b, c, d;
    // The king's steps and the rook's, which can each be taken back.
    vector<vector<int>> steps[2] = {vector<vector<int>>(cells), vector<vector<int>>(cells)};
    for (int at = 0; at < cells; at++)
        for (int dr = -1; dr <= 1; dr++)
            for (int dc = -1; dc <= 1; dc++) {
                int r = at / n + dr, c = at % n + dc;
                if (!is_open(at / n, at % n) || (!dr && !dc)) continue;
                if (is_open(r, c)) steps[0][at].push_back(r * n + c);
                for (; !(dr && dc) && is_open(r, c); r += dr, c += dc) steps[1][at].push_back(r * n + c);
            }
    vector<signed char> value(2 * cells * cells), open(value.size());
    vector<int> queue;
    auto id = [&](int rook, int king, int turn) { return (rook * cells + king) * 2 + turn; };
    for (int rook = 0; rook < cells; rook++)
        for (int king = 0; king < cells; king++)
            for (int turn : {0, 1}) {
                if (rook == king || !is_open(rook / n, rook % n) || !is_open(king / n, king % n)) continue;
                auto& own = steps[turn][turn ? rook : king];
                int p = id(rook, king, turn);
                open[p] = own.size();
                bool takes = count(own.begin(), own.end(), turn ? king : rook);
                if (takes || own.empty()) value[p] = takes ? 1 : -1, queue.push_back(p);
            }
    for (size_t i = 0; i < queue.size(); i++) {
        int p = queue[i], turn = p % 2, rook = p / 2 / cells, king = p / 2 % cells;
        for (int from : steps[!turn][turn ? king : rook]) {
            int q = turn ? id(rook, from, 0) : id(from, king, 1);
            if (from != (turn ? rook : king) && !value[q] && (value[p] < 0 || !--open[q]))
                value[q] = -value[p], queue.push_back(q);
        }
    }
    sscanf(v[1], "%d,%d", &a, &b), sscanf(v[2], "%d,%d", &c, &d);
    int answer = value[id(a * n + b, c * n + d, 1)];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
