#include <bits/stdc++.h>
using namespace std;

const int MOST = 150;
short g[MOST + 1][MOST + 1][MOST + 1];
int seen[1024];
int main(int, char** v) {
    int stamp = 0;
    for (int a = 0; a <= MOST; a++)
        for (int b = 0; b <= MOST; b++)
            for (int c = 0; c <= MOST; c++) {
                stamp++;
                for (int k = 1; k <= 4; k++) {
                    if (k <= a) seen[g[a - k][b][c]] = stamp;
                    if (k <= b) seen[g[a][b - k][c]] = stamp;
                    if (k <= c) seen[g[a][b][c - k]] = stamp;
                }
                for (int k = 1; k <= min(a, MOST - b); k++) seen[g[a - k][b + k][c]] = stamp;
                for (int k = 1; k <= min(b, MOST - c); k++) seen[g[a][b - k][c + k]] = stamp;
                while (seen[g[a][b][c]] == stamp) g[a][b][c]++;
            }
    printf("%d\n", g[atoi(v[1])][atoi(v[2])][atoi(v[3])]);
}
