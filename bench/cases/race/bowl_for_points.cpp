#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]), worth[30];
    for (int i = 0; i < 30; i++) worth[i] = (i * 13 + 5) % 17 - 7;
    vector<int> best(1 << n);
    for (int pins = 1; pins < 1 << n; pins++) {
        int b = INT_MIN;
        for (int i = 0; i < n; i++) {
            if (pins >> i & 1) b = max(b, worth[i] - best[pins ^ 1 << i]);
            if ((pins >> i & 3) == 3) b = max(b, worth[i] + worth[i + 1] - best[pins ^ 3 << i]);
        }
        best[pins] = b;
    }
    printf("%d\n", best.back());
}
