#include <bits/stdc++.h>
using namespace std;

const int limits[] = {5, 3, 7, 12, 2, 9, 16, 4, 6, 11};

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<array<bool, 10>> wins(n + 1);
    for (int stones = 1; stones <= n; stones++)
        for (int seat = 0; seat < 10; seat++) {
            bool win = false;
            for (int taken = 1; taken <= min(limits[seat], stones - 1) && !win; taken++)
                win = !wins[stones - taken][(seat + 1) % 10];
            wins[stones][seat] = win;
        }
    puts(wins[n][atoi(v[2])] ? "win" : "lose");
}
