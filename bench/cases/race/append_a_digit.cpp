#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int rounds = atoi(strchr(v[4], '=') + 1), M = atoi(strchr(v[6], '=') + 1);
    vector<vector<char>> wins(rounds + 1, vector<char>(M));
    for (int r = 0; r < M; r++) wins[rounds][r] = 3 * r >= M;
    for (int i = rounds - 1; i >= 0; i--)
        for (int r = 0; r < M; r++)
            for (int digit : {0, i % 10, i * i % 7}) wins[i][r] |= !wins[i + 1][(r * 10 + digit) % M];
    puts(wins[0][0] ? "win" : "lose");
}
