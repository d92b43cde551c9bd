#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> g(n + 1), seen(1 << 16, -1);
    for (int i = 0; i <= n; i++) {
        for (int piece : {2, 3, 7})
            for (int a = 0, b = i - piece; a <= b; a++, b--)
                if (a != 1 && b != 1) seen[g[a] ^ g[b]] = i;
        while (seen[g[i]] == i) g[i]++;
    }
    printf("%d\n", g[n]);
}
