#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    long long mod = atoi(v[3] + 4);
    vector<vector<int>> sources(mod);
    vector<int> state(mod), open(mod, 3), queue;
    for (long long x = 0; x < mod; x++)
        for (int y : {x * x % mod, 3 * x % mod, (x + 7) % mod}) {
            if (y % 1000) sources[y].push_back(x);
            else if (!state[x]) state[x] = 1, queue.push_back(x);
        }
    for (size_t i = 0; i < queue.size(); i++)
        for (int x : sources[queue[i]])
            if (!state[x] && (state[queue[i]] < 0 || --open[x] == 0)) state[x] = -state[queue[i]], queue.push_back(x);
    int result = state[atoi(v[1])];
    puts(result > 0 ? "win" : result < 0 ? "lose" : "draw");
}
