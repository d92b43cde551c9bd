#include <bits/stdc++.h>
using namespace std;

int R = 3, C, board[8][8], power[32];
vector<short> memo;
int best(int code, int player) {
    short& slot = memo[code];
    if (slot != SHRT_MIN) return slot;
    int most = INT_MIN;
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++)
            if (!board[r + 1][c + 1]) {
                int friends = (board[r][c + 1] == player) + (board[r + 2][c + 1] == player) +
                              (board[r + 1][c] == player) + (board[r + 1][c + 2] == player);
                board[r + 1][c + 1] = player;
                most = max(most, (r * 5 + c * c) % 7 + 3 * friends - best(code + player * power[r * C + c], 3 - player));
                board[r + 1][c + 1] = 0;
            }
    return slot = most == INT_MIN ? 0 : most;
}
int main(int, char** v) {
    C = atoi(strchr(v[3], '=') + 1);
    power[0] = 1;
    for (int i = 0; i < R * C; i++) power[i + 1] = 3 * power[i];
    memo.assign(power[R * C], SHRT_MIN);
    printf("%d\n", best(0, 1));
}
