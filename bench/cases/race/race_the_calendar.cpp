#include <bits/stdc++.h>
using namespace std;

int days(int y, int m) {
    if (m == 2) return y % 4 == 0 && (y % 100 || y % 400 == 0) ? 29 : 28;
    return m == 4 || m == 6 || m == 9 || m == 11 ? 30 : 31;
}
int main(int, char** v) {
    int last = atoi(strchr(v[5], '=') + 1), first = atoi(v[1]);
    vector<array<array<char, 32>, 13>> g(last + 2);
    for (int y = last; y >= first; y--)
        for (int m = 12; m >= 1; m--)
            for (int d = days(y, m); d >= 1; d--) {
                int ny = m < 12 ? y : y + 1, nm = m % 12 + 1, seen = 0;
                auto go = [&](int a, int b, int c) {
                    if (a <= last && c <= days(a, b)) seen |= 1 << g[a][b][c];
                };
                d < days(y, m) ? go(y, m, d + 1) : go(ny, nm, 1);
                go(ny, nm, d), go(y + 1, m, d);
                g[y][m][d] = __builtin_ctz(~seen);
            }
    printf("%d\n", g[first][atoi(v[2])][atoi(v[3])]);
}
