#include <bits/stdc++.h>
using namespace std;

int g[1500][1500], seen[4096];
int main(int, char** v) {
    int W = atoi(v[1]), H = atoi(v[2]), stamp = 0;
    for (int w = 2; w <= W; w++)
        for (int h = 2; h <= H; h++) {
            stamp++;
            for (int a = 2; a <= w / 2; a++)
                if (a != h && w - a != h) seen[g[a][h] ^ g[w - a][h]] = stamp;
            for (int a = 2; a <= h / 2; a++)
                if (a != w && h - a != w) seen[g[w][a] ^ g[w][h - a]] = stamp;
            while (seen[g[w][h]] == stamp) g[w][h]++;
        }
    printf("%d\n", g[W][H]);
}
