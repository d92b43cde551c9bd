#include <bits/stdc++.h>
using namespace std;

signed char memo[512][512][512];
bool wins(int a, int b, int c) {
    if (!a && !b && !c) return true;
    signed char& slot = memo[a][b][c];
    if (slot) return slot > 0;
    bool won = false;
    for (int cups = 1; cups <= 3 && !won; cups++)
        won = (cups <= a && !wins(a - cups, b, c)) || (cups <= b && !wins(a, b - cups, c)) || (cups <= c && !wins(a, b, c - cups));
    won = won || (0 < c && c < b && b + c <= 300 && !wins(a, b + c, 0));
    slot = won ? 1 : -1;
    return won;
}
int main(int, char** v) { puts(wins(atoi(v[1]), atoi(v[2]), atoi(v[3])) ? "win" : "lose"); }
