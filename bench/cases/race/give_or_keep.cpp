#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    long long n = atoll(strchr(v[3], '=') + 1);
    vector<int> best(n + 1);
    for (long long i = n - 1; i >= 0; i--) {
        int size = (i * i * 31 + i * 17) % 1000 + 1;
        best[i] = max(size - best[i + 1], best[i + 1] - size);
    }
    printf("%d\n", best[0]);
}
