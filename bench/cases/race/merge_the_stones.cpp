#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[3], '=') + 1);
    vector<int> prefix(n), best(n + 1);
    for (long long i = 0, total = 0; i < n; i++) prefix[i] = total += (i * i * 17 + i) % 201 - 100;
    for (int merged = n - 1; merged >= 1; merged--) {
        int b = INT_MIN;
        for (int end = merged + 1; end <= n; end++) b = max(b, prefix[end - 1] - best[end]);
        best[merged] = b;
    }
    printf("%d\n", best[atoi(v[1])]);
}
