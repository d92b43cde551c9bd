#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[4], '=') + 1);
    vector<int> first(n), second(n);
    for (long i = 0; i < n; i++) first[i] = (i * i * 13 + 5) % 97, second[i] = (i * i * 31 + i) % 89;
    vector<vector<int>> best(n + 1, vector<int>(n + 1));
    for (int i = n; i >= 0; i--)
        for (int j = n; j >= 0; j--) {
            int most = i == n && j == n ? 0 : INT_MIN;
            if (i < n) most = max(most, first[i] - best[i + 1][j]);
            if (j < n) most = max(most, second[j] - best[i][j + 1]);
            if (i < n && j < n) most = max(most, (first[i] + second[j]) / 2 - best[i + 1][j + 1]);
            best[i][j] = most;
        }
    printf("%d\n", best[0][0]);
}
