#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> best(1 << n);
    for (int mask = 1; mask < 1 << n; mask++) {
        int place[32], row[34] = {1}, count = 0, b = INT_MIN;
        for (int i = 0; i < n; i++)
            if (mask >> i & 1) place[count] = i, row[++count] = (i * i + 3 * i) % 17 + 2;
        row[count + 1] = 1;
        for (int k = 0; k < count; k++) b = max(b, row[k] * row[k + 1] * row[k + 2] % 100 - best[mask ^ 1 << place[k]]);
        best[mask] = b;
    }
    printf("%d\n", best.back());
}
