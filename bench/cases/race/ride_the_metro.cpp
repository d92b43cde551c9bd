#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[4], '=') + 1);
    vector<vector<int>> next(n), back(n);
    for (int s = 0; s < n; s++)
        if (s % 11)
            for (int k : {1, 2, 5}) next[s].push_back((s * k + k * k) % n), back[(s * k + k * k) % n].push_back(s);
    vector<signed char> value(n * n), open(n * n);
    vector<int> queue;
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++) {
            for (int to : next[a]) open[a * n + b] += to != b;
            for (int to : next[b]) open[a * n + b] += to != a;
            if (!open[a * n + b]) value[a * n + b] = -1, queue.push_back(a * n + b);
        }
    for (size_t i = 0; i < queue.size(); i++) {
        int p = queue[i], a = p / n, b = p % n;
        if (a == b) continue;
        auto tell = [&](int q) {
            if (!value[q] && (value[p] < 0 || !--open[q])) value[q] = -value[p], queue.push_back(q);
        };
        for (int from : back[a]) tell(from * n + b);
        for (int from : back[b]) tell(a * n + from);
    }
    int answer = value[atoi(v[1]) * n + atoi(v[2])];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
