#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int top = atoi(v[1]);
    vector<char> wins(top + 1, 1);
    for (int n = 1; n <= top; n++) {
        bool can = !wins[n - 1];
        int rest = n;
        for (int p = 2; p * p <= rest && !can; p++)
            if (rest % p == 0) {
                can = !wins[n / p];
                while (rest % p == 0) rest /= p;
            }
        wins[n] = can || (rest > 1 && !wins[n / rest]);
    }
    puts(wins[top] ? "win" : "lose");
}
