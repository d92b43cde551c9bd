#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[3], '=') + 1);
    vector<int> deck(n), lead(n + 1);
    for (long long i = 0; i < n; i++) deck[i] = (i * i * 7 + 3 * i) % 1009;
    for (int top = n - 1; top >= 0; top--) {
        int best = 0, most = INT_MIN;
        for (int drawn = 1; drawn <= 200 && top + drawn <= n; drawn++) {
            best = max(best, deck[top + drawn - 1]);
            most = max(most, best - drawn - lead[top + drawn]);
        }
        lead[top] = most;
    }
    printf("%d\n", lead[atoi(v[1])]);
}
