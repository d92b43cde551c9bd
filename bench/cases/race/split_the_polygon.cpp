#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 1), seen(4 * n);
    for (int corners = 4; corners <= n; corners++) {
        for (int side = 4; side < corners / 2 + 2; side++)
            if (side % 5) seen[g[side] ^ g[corners + 2 - side]] = corners;
        while (seen[g[corners]] == corners) g[corners]++;
    }
    printf("%d\n", g[n]);
}
