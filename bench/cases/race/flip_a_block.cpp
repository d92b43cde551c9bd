#include <bits/stdc++.h>
using namespace std;

int rows, cols;
int main(int, char** v) {
    rows = atoi(strchr(v[3], '=') + 1), cols = atoi(strchr(v[5], '=') + 1);
    vector<vector<int>> blocks(rows * cols);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            for (int side = 1; side <= min({r, c, 2}) + 1; side++) {
                int mask = 0;
                for (int i = 0; i < side; i++)
                    for (int j = 0; j < side; j++) mask |= 1 << ((r - i) * cols + c - j);
                blocks[r * cols + c].push_back(mask);
            }
    vector<char> g(1 << rows * cols);
    for (int lit = 1; lit < (int)g.size(); lit++) {
        long long seen = 0;
        for (int at = 0; at < rows * cols; at++)
            if (lit >> at & 1)
                for (int block : blocks[at]) seen |= 1LL << g[lit ^ block];
        g[lit] = __builtin_ctzll(~seen);
    }
    printf("%d\n", g.back());
}
