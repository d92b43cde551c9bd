#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int m = atoi(strchr(v[3], '=') + 1);
    vector<vector<int>> into(m);
    vector<int> open(m, 3), value(m), queue;
    for (int n = 0; n < m; n++)
        for (int to : {2 * n % m, 3 * n % m, (n + n % 10) % m}) {
            into[to].push_back(n);
            if (to % 1000 == 0 && !value[n]) value[n] = 1, queue.push_back(n);
        }
    for (size_t i = 0; i < queue.size(); i++)
        for (int p : into[queue[i]])
            if (!value[p] && (value[queue[i]] < 0 || !--open[p])) value[p] = -value[queue[i]], queue.push_back(p);
    int answer = value[atoi(v[1])];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
