#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int limit = atoi(strchr(v[3], '=') + 1);
    vector<char> wins(limit + 1);
    for (int n = limit; n >= 1; n--) {
        int digits = 0;
        for (int rest = n; rest; rest /= 10) digits += rest % 10;
        for (int step : {1, digits, (int)sqrt(n)}) {
            long long to = n + step, root = llround(pow(to, 1. / 3));
            if (to <= limit && root * root * root != to && !wins[to]) {
                wins[n] = true;
                break;
            }
        }
    }
    puts(wins[atoi(v[1])] ? "win" : "lose");
}
