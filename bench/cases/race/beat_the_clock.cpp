#include <bits/stdc++.h>
using namespace std;

const int S = 16, dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0}, CHEESE = (S - 1) * S + S / 2;
int turns;
vector<signed char> memo;
bool wins(int mouse, int cat, int turn) {
    bool is_mouse = turn % 2 == 0;
    if (is_mouse && turn >= turns) return false;
    signed char& slot = memo[(turn * S * S + mouse) * S * S + cat];
    if (slot) return slot > 0;
    int from = is_mouse ? mouse : cat;
    auto good = [&](int to) {
        if (is_mouse) return to != cat && (to == CHEESE || !wins(to, cat, turn + 1));
        return to != CHEESE && (to == mouse || !wins(mouse, to, turn + 1));
    };
    bool found = good(from);
    for (int d = 0; d < 4 && !found; d++)
        for (int k = 1; k <= 1 + is_mouse && !found; k++) {
            int r = from / S + k * dr[d], c = from % S + k * dc[d];
            if (r < 0 || r >= S || c < 0 || c >= S || (r * r + 3 * c) % 11 == 4) break;
            found = good(r * S + c);
        }
    slot = found ? 1 : -1;
    return found;
}
int main(int, char** v) {
    turns = atoi(strchr(v[3], '=') + 1);
    memo.resize((turns + 2) * S * S * S * S);
    puts(wins(0, S * S - 1, 0) ? "win" : "lose");
}
