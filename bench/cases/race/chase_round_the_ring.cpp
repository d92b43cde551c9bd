#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[5], '=') + 1);
    auto ways = [&](int at) { return array<int, 3>{(at + 1) % n, (at + n - 1) % n, at * 2 % n}; };
    vector<vector<int>> into(n);
    for (int at = 0; at < n; at++)
        for (int to : ways(at)) into[to].push_back(at);
    vector<signed char> value(2 * n * n), open(2 * n * n, 3);
    vector<int> queue;
    auto hear = [&](int p, bool wins) {
        if (!value[p] && (wins || !--open[p])) value[p] = wins ? 1 : -1, queue.push_back(p);
    };
    for (int t = 0; t < n; t++)
        for (int g = 0; g < n; g++) {
            for (int to : ways(t))
                if (to == g || to % 997 == 500) hear((t * n + g) * 2, to != g);
            for (int to : ways(g))
                if (to == t) hear((t * n + g) * 2 + 1, true);
        }
    for (size_t i = 0; i < queue.size(); i++) {
        int p = queue[i], t = p / 2 / n, g = p / 2 % n;
        if (t == g || (p % 2 && t % 997 == 500)) continue;
        for (int from : into[p % 2 ? t : g]) hear(p % 2 ? (from * n + g) * 2 : (t * n + from) * 2 + 1, value[p] < 0);
    }
    int answer = value[(atoi(v[1]) * n + atoi(v[2])) * 2];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
