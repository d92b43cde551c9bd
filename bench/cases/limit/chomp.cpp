// A position's key is its rank among all staircases, a perfect hash. Ranks are sums over rows, so a move's
// rank takes two additions, and every move lowers the rank, so one pass fills a table of bytes.
#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int H = atoi(v[1]), W = atoi(v[2]);
    // weight[i][r]: how many ways the rows from i on can all be shorter than r. above[j][i]: its sum over rows before i.
    static int weight[33][33], above[33][33], rows[33], before[33];
    for (int r = 1; r <= W + 1; r++) weight[H][r] = 1;
    for (int i = H - 1; i >= 0; i--)
        for (int r = 1; r <= W + 1; r++) weight[i][r] = weight[i][r - 1] + weight[i + 1][r];
    for (int j = 0; j <= W; j++)
        for (int i = 0; i < H; i++) above[j][i + 1] = above[j][i] + weight[i][j];

    // The empty bar is never reached, so it gets a value that no mex meets.
    vector<uint8_t> value(weight[0][W + 1], 255);
    for (int rank = 1; rank < (int)value.size(); rank++) {
        int grown = H - 1;
        while (grown && rows[grown] == rows[grown - 1]) rows[grown--] = 0;
        rows[grown]++;
        for (int i = grown; i < H; i++) before[i + 1] = before[i] + weight[i][rows[i]];

        alignas(32) uint8_t seen[256] = {};
        for (int j = 0, height = H; j < rows[0]; j++) {
            while (rows[height - 1] <= j) height--;
            const uint8_t* base = value.data() + (rank - before[height] + above[j][height]);
            for (int i = 0; i < height; i++) seen[base[before[i] - above[j][i]]] = 1;
        }
        value[rank] = (uint8_t*)memchr(seen, 0, sizeof seen) - seen;
    }
    printf("%d\n", value.back());
}
