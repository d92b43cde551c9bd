#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int m = atoi(strchr(v[4], '=') + 1);
    vector<signed char> value(m * m), open(m * m, 4);
    vector<int> queue;
    for (int at = 0; at < m * m; at++)
        if ((at / m + at % m) % 7 == 0) value[at] = -1, queue.push_back(at);
    for (size_t i = 0; i < queue.size(); i++) {
        int at = queue[i], a = at / m, b = at % m;
        for (int p : {(a + m - 1) % m * m + b, (a + m - b) % m * m + b, a * m + (b + m - 1) % m, a * m + (b + m - a) % m})
            if (!value[p] && (value[at] < 0 || !--open[p])) value[p] = -value[at], queue.push_back(p);
    }
    int answer = value[atoi(v[1]) * m + atoi(v[2])];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
