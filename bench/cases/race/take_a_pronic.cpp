#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int top = atoi(v[1]);
    vector<char> wins(top + 1);
    for (int n = 1; n <= top; n++) {
        bool win = n % 2 && !wins[n - 1];
        for (int k = 1; k * (k + 1) <= n && !win; k++) win = !wins[n - k * (k + 1)];
        wins[n] = win;
    }
    puts(wins[top] ? "win" : "lose");
}
