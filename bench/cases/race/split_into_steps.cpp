#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> grundy(n + 1), seen(4096, -1);
    for (int pile = 1; pile <= n; pile++) {
        seen[grundy[pile - 1]] = pile;
        for (int parts = 2; parts * (parts + 1) / 2 <= pile; parts++) {
            int rest = pile - parts * (parts - 1) / 2;
            if (rest % parts) continue;
            int sum = 0;
            for (int i = 0; i < parts; i++) sum ^= grundy[rest / parts + i];
            seen[sum] = pile;
        }
        while (seen[grundy[pile]] == pile) grundy[pile]++;
    }
    printf("%d\n", grundy[n]);
}
