#include <bits/stdc++.h>
using namespace std;

int rows, cols;
unordered_map<unsigned long long, pair<int, int>> bounds;
unsigned turned(unsigned mine, unsigned yours, int at) {
    unsigned found = 0;
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++) {
            unsigned run = 0;
            for (int r = at / cols + dr, c = at % cols + dc; r >= 0 && r < rows && c >= 0 && c < cols; r += dr, c += dc) {
                unsigned bit = 1u << (r * cols + c);
                if (mine & bit) found |= run;
                if (!(yours & bit)) break;
                run |= bit;
            }
        }
    return found;
}
int lead(unsigned mine, unsigned yours, int alpha, int beta, bool has_passed) {
    auto& [low, high] = bounds.try_emplace((unsigned long long)mine << 32 | yours, -99, 99).first->second;
    if (low >= beta || low == high) return low;
    if (high <= alpha) return high;
    alpha = max(alpha, low), beta = min(beta, high);
    int best = -99;
    for (int at = 0; at < rows * cols && best < beta; at++)
        if (unsigned discs; !((mine | yours) >> at & 1) && (discs = turned(mine, yours, at)))
            best = max(best, -lead(yours ^ discs, mine | discs | 1u << at, -beta, -max(alpha, best), false));
    if (best == -99)
        best = has_passed ? __builtin_popcount(mine) - __builtin_popcount(yours) : -lead(yours, mine, -beta, -alpha, true);
    if (best > alpha) low = best;
    if (best < beta) high = best;
    return best;
}
int main(int, char** v) {
    rows = atoi(strchr(v[3], '=') + 1), cols = atoi(strchr(v[5], '=') + 1);
    printf("%d\n", lead(1 << (cols + 2) | 1 << (2 * cols + 1), 1 << (cols + 1) | 1 << (2 * cols + 2), -98, 98, false));
}
