#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int m = atoi(strchr(v[4], '=') + 1);
    vector<signed char> value(m * m), open(m * m, 3);
    vector<int> queue;
    for (int a = 0; a < m; a++)
        for (int b = a % 5; b < m; b += 5) value[a * m + b] = -1, queue.push_back(a * m + b);
    for (size_t i = 0; i < queue.size(); i++) {
        int p = queue[i], a = p / m, b = p % m;
        for (int q : {(a - b + m) % m * m + b, a * m + (b - a + m) % m, b * m + a})
            if (!value[q] && (value[p] < 0 || !--open[q])) value[q] = -value[p], queue.push_back(q);
    }
    int answer = value[atoi(v[1]) * m + atoi(v[2])];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
