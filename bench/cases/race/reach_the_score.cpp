#include <bits/stdc++.h>
using namespace std;

int main(int, char**) {
    const int GOAL = 10000000;
    vector<array<bool, 7>> wins(GOAL + 7);
    for (int total = GOAL + 6; total >= 0; total--)
        for (int last = 0; last < 7; last++) {
            bool won = total > GOAL;
            for (int face = 1; face <= 6 && !won; face++) won = face != last && face != 7 - last && !wins[total + face][face];
            wins[total][last] = won;
        }
    puts(wins[0][0] ? "win" : "lose");
}
