#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[3], '=') + 1), all = (1 << n) - 1;
    vector<int> skill(n), friends(n), best(1 << n);
    for (int i = 0; i < n; i++) {
        skill[i] = (7 * i * i + 3) % 17;
        for (int j = 0; j < n; j++) friends[i] |= (i != j && (i * j + i + j) % 3 == 0) << j;
    }
    for (int hired = all - 1; hired >= 0; hired--) {
        best[hired] = INT_MIN;
        for (int i = 0; i < n; i++)
            if (!(hired >> i & 1)) best[hired] = max(best[hired], skill[i] + __builtin_popcount(friends[i] & ~hired) - best[hired | 1 << i]);
    }
    printf("%d\n", best[0]);
}
