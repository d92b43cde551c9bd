#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 1), seen(4 * n + 4);
    for (int pile = 1; pile <= n; pile++) {
        for (int rest = (pile + 1) / 2; rest < pile; rest++) seen[g[rest]] = pile;
        for (int part = 1; part <= pile / 2; part++)
            if (!(part & (pile - part))) seen[g[part] ^ g[pile - part]] = pile;
        while (seen[g[pile]] == pile) g[pile]++;
    }
    printf("%d\n", g[n]);
}
