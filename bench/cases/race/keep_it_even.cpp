#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<array<array<bool, 2>, 2>> wins(n + 1);
    wins[0][0] = {true, true};
    for (int left = 1; left <= n; left++)
        for (int mine = 0; mine < 2; mine++)
            for (int yours = 0; yours < 2; yours++)
                for (int take = 1; take <= min(left, 9) && !wins[left][mine][yours]; take++)
                    wins[left][mine][yours] = !wins[left - take][yours][(mine + take) % 2];
    puts(wins[n][0][0] ? "win" : "lose");
}
