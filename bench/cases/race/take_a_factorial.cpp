#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int A, B, C;
    sscanf(v[1], "%d,%d,%d", &A, &B, &C);
    vector wins(A + 1, vector(B + 1, vector<char>(C + 1)));
    for (int a = 0; a <= A; a++)
        for (int b = 0; b <= B; b++)
            for (int c = 0; c <= C; c++) {
                bool won = a + b + c == 0;
                for (int take : {1, 2, 6, 24, 120, 720, 5040})
                    won = won || (take <= a && !wins[a - take][b][c]) || (take <= b && !wins[a][b - take][c]) || (take <= c && !wins[a][b][c - take]);
                wins[a][b][c] = won;
            }
    puts(wins[A][B][C] ? "win" : "lose");
}
