#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[6], '=') + 1);
    auto id = [&](int a, int b, int c, int d) { return ((min(a, b) * n + max(a, b)) * n + c) * n + d; };
    vector<vector<int>> into(n * n * n * n);
    vector<int> open(into.size()), value(into.size()), queue;
    for (int a = 0; a < n; a++)
        for (int b = a; b < n; b++)
            for (int c = 0; c < n; c++)
                for (int d = c; d < n; d++) {
                    int from = id(a, b, c, d);
                    auto add = [&](int to) { into[to].push_back(from), open[from]++; };
                    if (!b) value[from] = -1, queue.push_back(from);
                    for (int mine : {a, b})
                        for (auto [hit, other] : {pair{c, d}, {d, c}})
                            if (mine && hit) add(id((hit + mine) % n, other, a, b));
                    if (!a && b && b % 2 == 0) add(id(c, d, b / 2, b / 2));
                }
    for (size_t i = 0; i < queue.size(); i++)
        for (int p : into[queue[i]])
            if (!value[p] && (value[queue[i]] < 0 || !--open[p])) value[p] = -value[queue[i]], queue.push_back(p);
    int answer = value[id(atoi(v[1]), atoi(v[2]), atoi(v[3]), atoi(v[4]))];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
