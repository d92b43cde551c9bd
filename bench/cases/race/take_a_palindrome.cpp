#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    vector<int> takes, g(n + 1), seen(n + 1);
    for (int i = 1; i <= 300000; i++)
        if (string s = to_string(i); equal(s.begin(), s.end(), s.rbegin()) && i % 10 != 2) takes.push_back(i);
    for (int stones = 1; stones <= n; stones++) {
        for (int take : takes) {
            if (take > stones) break;
            seen[g[stones - take]] = stones;
        }
        while (seen[g[stones]] == stones) g[stones]++;
    }
    printf("%d\n", g[n]);
}
