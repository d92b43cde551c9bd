#include <bits/stdc++.h>
using namespace std;

int grundy[20001][4][4], seen[1 << 16];

int main(int, char** v) {
    int n = atoi(v[1]), stamp = 0;
    for (int empty = 1; empty <= n; empty++)
        for (int before = 0; before < 4; before++)
            for (int after = 0; after < 4; after++) {
                stamp++;
                for (int place = 0; place < empty; place++)
                    for (int animal = 1; animal < 4; animal++) {
                        if ((place == 0 && animal == before) || (place == empty - 1 && animal == after)) continue;
                        seen[grundy[place][before][animal] ^ grundy[empty - 1 - place][animal][after]] = stamp;
                    }
                int& least = grundy[empty][before][after];
                while (seen[least] == stamp) least++;
            }
    printf("%d\n", grundy[n][0][0]);
}
