#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int all = (1 << atoi(v[1])) - 1;
    vector<int> g(all + 1), seen(all + 2);
    for (int tokens = 1; tokens <= all; tokens++) {
        for (int taken = tokens; taken; taken = (taken - 1) & tokens)
            if (__builtin_popcount(taken) % 2 == 1 && !(taken & taken >> 1)) seen[g[tokens ^ taken]] = tokens;
        while (seen[g[tokens]] == tokens) g[tokens]++;
    }
    printf("%d\n", g[all]);
}
