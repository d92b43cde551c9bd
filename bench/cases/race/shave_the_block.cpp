#include <bits/stdc++.h>
using namespace std;

unsigned char grundy[256][256][256];

int main(int, char** v) {
    int a = atoi(v[1]), b = atoi(v[2]), c = atoi(v[3]), stamp = 0;
    vector<vector<int>> divisors(256);
    for (int d = 1; d < 256; d++)
        for (int n = d; n < 256; n += d) divisors[n].push_back(d);
    vector<int> seen(256);
    for (int x = 1; x <= a; x++)
        for (int y = 1; y <= b; y++)
            for (int z = 1; z <= c; z++) {
                stamp++;
                for (int d : divisors[x]) {
                    if (d < y) seen[grundy[x][y - d][z]] = stamp;
                    if (d < z) seen[grundy[x][y][z - d]] = stamp;
                }
                for (int d : divisors[y]) {
                    if (d < x) seen[grundy[x - d][y][z]] = stamp;
                    if (d < z) seen[grundy[x][y][z - d]] = stamp;
                }
                for (int d : divisors[z]) {
                    if (d < x) seen[grundy[x - d][y][z]] = stamp;
                    if (d < y) seen[grundy[x][y - d][z]] = stamp;
                }
                int least = 0;
                while (seen[least] == stamp) least++;
                grundy[x][y][z] = least;
            }
    printf("%d\n", grundy[a][b][c]);
}
