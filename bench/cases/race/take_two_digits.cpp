#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<char> grundy(n + 1);
    for (int heap = 1; heap <= n; heap++) {
        int seen = heap % 10 ? 1 << grundy[heap - heap % 10] : 0;
        for (int rest = heap; rest >= 10; rest /= 10)
            if (rest % 100) seen |= 1 << grundy[heap - rest % 100];
        grundy[heap] = __builtin_ctz(~seen);
    }
    printf("%d\n", grundy[n]);
}
