#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<char> allowed(100000);
    for (int k = 0; k < 100000; k++) allowed[k] = k % 3 != 1 && k % 7 != 2;
    vector<int> g(n + 1), seen(2 * n + 2);
    for (int points = 2; points <= n; points++) {
        for (int inside = 0; inside < points - 1; inside++)
            if (allowed[inside]) seen[g[inside] ^ g[points - 2 - inside]] = points;
        while (seen[g[points]] == points) g[points]++;
    }
    printf("%d\n", g[n]);
}
