#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int burst = atoi(strchr(v[3], '=') + 1), first = atoi(v[1]);
    vector<char> grundy(burst);
    for (int air = burst - 1; air >= first; air--) {
        int seen = 0;
        for (int after : {air + 1, air + 3, air * 2, air * 3, air * 5})
            if (after < burst) seen |= 1 << grundy[after];
        grundy[air] = __builtin_ctz(~seen);
    }
    printf("%d\n", grundy[first]);
}
