#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int N = atoi(v[1]), stamp = 0;
    vector<int> seen(4 * N + 4);
    vector<array<array<int, 3>, 3>> g(N + 1);
    for (int n = 1; n <= N; n++)
        for (int before = 0; before < 3; before++)
            for (int after = 0; after < 3; after++) {
                stamp++;
                for (int i = 0; i < n; i++)
                    for (int colour = 1; colour < 3; colour++) {
                        if ((i == 0 && colour == before) || (i == n - 1 && colour == after)) continue;
                        seen[g[i][before][colour] ^ g[n - 1 - i][colour][after]] = stamp;
                    }
                while (seen[g[n][before][after]] == stamp) g[n][before][after]++;
            }
    printf("%d\n", g[N][0][0]);
}
