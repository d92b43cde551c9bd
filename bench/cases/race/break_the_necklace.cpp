#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 1), seen(4 * n + 4);
    for (int beads = 1; beads <= n; beads++) {
        seen[g[beads - 1]] = beads;
        for (int taken : {2, 3})
            for (int before = 0; 2 * before <= beads - taken; before++) seen[g[before] ^ g[beads - taken - before]] = beads;
        while (seen[g[beads]] == beads) g[beads]++;
    }
    puts(g[n] ? "win" : "lose");
}
