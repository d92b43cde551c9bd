#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[3] + 2), side = n + 1;
    vector<int> tip[3], lead(side * side * side);
    for (int q = 0; q < 3; q++)
        for (int i = 0; i < n; i++) tip[q].push_back((i * i * (q + 2) + 7 * q) % 97);
    for (int a = n; a >= 0; a--)
        for (int b = n; b >= 0; b--)
            for (int c = n; c >= 0; c--) {
                int at = (a * side + b) * side + c, best = INT_MIN;
                if (a < n) best = max(best, tip[0][a] - lead[at + side * side]);
                if (b < n) best = max(best, tip[1][b] - lead[at + side]);
                if (c < n) best = max(best, tip[2][c] - lead[at + 1]);
                lead[at] = best == INT_MIN ? 0 : best;
            }
    printf("%d\n", lead[0]);
}
