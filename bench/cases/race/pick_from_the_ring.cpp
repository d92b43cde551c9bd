#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[4], '=') + 1), answer = INT_MIN;
    vector<int> slices(n);
    for (int i = 0; i < n; i++) slices[i] = (7LL * i * i + 3 * i) % 97 + 1;
    vector<vector<int>> best(n + 1, vector<int>(n));
    for (int eaten = n - 1; eaten >= 1; eaten--)
        for (int first = 0; first < n; first++) {
            int before = (first + n - 1) % n, after = (first + eaten) % n;
            best[eaten][first] = max(slices[before] - best[eaten + 1][before], slices[after] - best[eaten + 1][first]);
        }
    for (int i = 0; i < n; i++) answer = max(answer, slices[i] - best[1][i]);
    printf("%d\n", answer);
}
