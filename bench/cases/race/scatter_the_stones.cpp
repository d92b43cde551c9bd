#include <bits/stdc++.h>
using namespace std;

vector<int> g, seen;
void scatter(int total, int parts, int least, int sum, int stamp) {
    if (parts == 1) {
        seen[sum ^ g[total]] = stamp;
        return;
    }
    for (int first = least; first <= total / parts; first++) scatter(total - first, parts - 1, first, sum ^ g[first], stamp);
}
int main(int, char** v) {
    int n = atoi(v[1]);
    g.resize(n + 1), seen.resize(4 * n + 4);
    for (int pile = 2; pile <= n; pile++) {
        for (int parts = 2; parts <= 4; parts++) scatter(pile, parts, 1, 0, pile);
        while (seen[g[pile]] == pile) g[pile]++;
    }
    printf("%d\n", g[n]);
}
