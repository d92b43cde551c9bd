#include <bits/stdc++.h>
using namespace std;

vector<vector<short>> memo;

int value(int a, int b) {
    if (memo[a][b] >= 0) return memo[a][b];
    int total = min(a, b);
    bitset<4096> seen;
    for (int x = 0; x <= total; x++)
        if (x < a && total - x < b) seen[value(a - x, b - total + x)] = true;
    int mex = 0;
    while (seen[mex]) mex++;
    return memo[a][b] = mex;
}

int main(int, char** v) {
    int a = atoi(v[1]), b = atoi(v[2]);
    memo.assign(a + 1, vector<short>(b + 1, -1));
    printf("%d\n", value(a, b));
}
