#include <bits/stdc++.h>
using namespace std;

map<array<int, 3>, bool> memo;
bool wins(int token, int mine, int yours) {
    if (auto it = memo.find({token, mine, yours}); it != memo.end()) return it->second;
    bool won = false;
    for (int chips = 3; chips <= min(mine, 10) && !won; chips++) {
        int pulled = token + chips - 2;
        won = pulled >= 120 || !wins(120 - pulled, yours + chips / 2, mine - chips);
    }
    return memo[{token, mine, yours}] = won;
}
int main(int, char** v) { puts(wins(atoi(v[1]), atoi(v[2]), atoi(v[3])) ? "win" : "lose"); }
