#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    long long M = atoi(strchr(v[3], '=') + 1);
    vector<vector<int>> from(M);
    vector<int> open(M), value(M), todo;
    for (long long x = 0; x < M; x++) {
        if (x % 11 == 0) {
            value[x] = -1, todo.push_back(x);
            continue;
        }
        for (long long to : {2 * x % M, (x + 7) % M, x * x % M}) from[to].push_back(x), open[x]++;
    }
    for (size_t i = 0; i < todo.size(); i++)
        for (int p : from[todo[i]])
            if (!value[p] && (value[todo[i]] < 0 || !--open[p])) value[p] = -value[todo[i]], todo.push_back(p);
    int r = value[atoi(v[1])];
    puts(r > 0 ? "win" : r < 0 ? "lose" : "draw");
}
