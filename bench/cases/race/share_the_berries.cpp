#include <bits/stdc++.h>
using namespace std;

int below[101][101];
short memo[51][51][51][51];

int berries(int t, int l, int b, int r) { return below[b][r] - below[t][r] - below[b][l] + below[t][l]; }

int value(int t, int l, int b, int r) {
    short& known = memo[t][l][b][r];
    if (known) return known - 1;
    bitset<256> seen;
    for (int x = t + 1; x < b; x++)
        if (berries(t, l, x, r) && berries(x, l, b, r)) seen[value(t, l, x, r) ^ value(x, l, b, r)] = true;
    for (int y = l + 1; y < r; y++)
        if (berries(t, l, b, y) && berries(t, y, b, r)) seen[value(t, l, b, y) ^ value(t, y, b, r)] = true;
    int mex = 0;
    while (seen[mex]) mex++;
    known = mex + 1;
    return mex;
}

int main(int, char** v) {
    for (int r = 0; r < 100; r++)
        for (int c = 0; c < 100; c++)
            below[r + 1][c + 1] = below[r][c + 1] + below[r + 1][c] - below[r][c] + ((r * r + 3 * c + r * c) % 11 == 0);
    printf("%d\n", value(atoi(v[1]), atoi(v[2]), atoi(v[3]), atoi(v[4])));
}
