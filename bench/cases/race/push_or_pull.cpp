#include <bits/stdc++.h>
using namespace std;

vector<vector<array<char, 2>>> memo;

bool wins(int a, int b, int side) {
    char& known = memo[a][b][side];
    if (known) return known == 2;
    int most = side ? min(b, a / 10 + 1) : min(a, b / 10 + 1);
    bool win = false;
    for (int k = 1; k <= most && !win; k++) win = side ? !wins(a, b - k, 0) : !wins(a - k, b, 1);
    known = 1 + win;
    return win;
}

int main(int, char** v) {
    int a = atoi(v[1]), b = atoi(v[2]);
    memo.assign(a + 1, vector<array<char, 2>>(b + 1));
    puts(wins(a, b, 0) ? "win" : "lose");
}
