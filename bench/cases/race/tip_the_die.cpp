#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<array<bool, 7>> wins(n + 1);
    for (int total = 1; total <= n; total++)
        for (int top = 1; top <= 6; top++)
            for (int face = 1; face <= min(6, total); face++)
                if (face != top && face != 7 - top && !wins[total - face][face]) wins[total][top] = true;
    puts(wins[n][atoi(v[2])] ? "win" : "lose");
}
