#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[2]);
    vector<int> prefix(n + 1);
    for (int i = 0; i < n; i++) prefix[i + 1] = prefix[i] ^ i * i * 29 % 251;
    vector<vector<int>> best(n + 1, vector<int>(n + 1));
    for (int length = 2; length <= n; length++)
        for (int lo = 0, hi = length; hi <= n; lo++, hi++) {
            int most = INT_MIN;
            for (int cut = lo + 1; cut < hi; cut++)
                most = max({most, (prefix[cut] ^ prefix[lo]) - best[cut][hi], (prefix[hi] ^ prefix[cut]) - best[lo][cut]});
            best[lo][hi] = most;
        }
    printf("%d\n", best[0][n]);
}
