#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int w = atoi(v[1]), h = atoi(v[2]);
    vector<vector<char>> wins(w + 1, vector<char>(h + 1));
    for (int a = 0; a <= w; a++)
        for (int b = 0; b <= h; b++)
            for (int k = 1; k <= 4 && !wins[a][b]; k++) {
                bool again = (a + b - k) % 7 == 0;
                wins[a][b] = (a >= k && wins[a - k][b] == again) || (b >= k && wins[a][b - k] == again);
            }
    puts(wins[w][h] ? "win" : "lose");
}
