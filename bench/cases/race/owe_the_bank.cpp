#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<array<int, 21>> lead(n + 1);
    for (int coins = 1; coins <= n; coins++)
        for (int debt = 0; debt <= 20; debt++) {
            int best = INT_MIN;
            for (int taken = 1; taken <= min(coins, 6); taken++)
                if (int owed = max(0, debt + taken - 3); owed <= 20) best = max(best, taken - lead[coins - taken][owed]);
            lead[coins][debt] = best;
        }
    printf("%d\n", lead[n][atoi(v[2])]);
}
