#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[4], '=') + 1);
    vector<vector<int>> into(n * n);
    vector<int> open(n * n), value(n * n), queue;
    for (int x = 0; x < n; x++)
        for (int y = 0; y < n; y++) {
            int p = x * n + y, right = (x + 1) % n, up = (y + 1) % n;
            if ((x * x + 3 * y) % 17 == 0) {
                value[p] = -1, queue.push_back(p);
                continue;
            }
            for (int to : {right * n + y, x * n + up, right * n + up, y * n + n - 1 - x}) into[to].push_back(p), open[p]++;
        }
    for (size_t i = 0; i < queue.size(); i++)
        for (int q : into[queue[i]])
            if (!value[q] && (value[queue[i]] < 0 || !--open[q])) value[q] = -value[queue[i]], queue.push_back(q);
    int answer = value[atoi(v[1]) * n + atoi(v[2])];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
