#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]), stamp = 0;
    vector<vector<int>> value(n + 2, vector<int>(n + 2));
    vector<int> seen(4 * n + 4);
    for (int top = n; top >= 1; top--)
        for (int bottom = top; bottom <= n; bottom++) {
            stamp++;
            for (int row = top; row <= bottom; row++)
                if (row % 3 == 0 || row - top < 2) seen[value[top][row - 1] ^ value[row + 1][bottom]] = stamp;
            while (seen[value[top][bottom]] == stamp) value[top][bottom]++;
        }
    printf("%d\n", value[1][n]);
}
