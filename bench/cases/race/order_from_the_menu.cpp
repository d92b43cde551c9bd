#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<vector<int>> menus = {{1, 4}, {2, 3, 9}, {1, 5, 6, 12}, {3, 4}, {1, 2, 7, 8, 10}};
    vector<array<char, 5>> grundy(n + 1);
    for (int pot = 0; pot <= n; pot++)
        for (int day = 0; day < 5; day++) {
            int seen = 0;
            for (int portion : menus[day])
                if (portion <= pot) seen |= 1 << grundy[pot - portion][(day + 1) % 5];
            grundy[pot][day] = __builtin_ctz(~seen);
        }
    printf("%d\n", grundy[n][0]);
}
