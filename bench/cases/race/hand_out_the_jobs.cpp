#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]), pay[32][32];
    for (int job = 0; job < n; job++)
        for (int day = 0; day < n; day++) pay[day][job] = (job * 37 + day * day * 11 + job * day) % 50;
    vector<int> lead(1 << n);
    for (int taken = (1 << n) - 2; taken >= 0; taken--) {
        int day = __builtin_popcount(taken), best = INT_MIN;
        for (int job = 0; job < n; job++)
            if (!(taken >> job & 1)) best = max(best, pay[day][job] - lead[taken | 1 << job]);
        lead[taken] = best;
    }
    printf("%d\n", lead[0]);
}
