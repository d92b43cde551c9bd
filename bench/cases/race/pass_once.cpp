#include <bits/stdc++.h>
using namespace std;

short g[2][130][130][130];
int seen[1024];
int main(int, char** v) {
    int A = atoi(v[1]), B = atoi(v[2]), C = atoi(v[3]), stamp = 0;
    for (int p = 0; p < 2; p++)
        for (int a = 0; a <= A; a++)
            for (int b = 0; b <= B; b++)
                for (int c = 0; c <= C; c++) {
                    stamp++;
                    for (int x = 0; x < a; x++) seen[g[p][x][b][c]] = stamp;
                    for (int x = 0; x < b; x++) seen[g[p][a][x][c]] = stamp;
                    for (int x = 0; x < c; x++) seen[g[p][a][b][x]] = stamp;
                    if (p && a + b + c) seen[g[0][a][b][c]] = stamp;
                    while (seen[g[p][a][b][c]] == stamp) g[p][a][b][c]++;
                }
    printf("%d\n", g[1][A][B][C]);
}
