#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    auto id = [](int a, int b, int m, int n) { return ((a * 301 + b) * 21 + m) * 21 + n; };
    const int damage[] = {2, 7, -1}, change[] = {0, -5, 3};
    vector<signed char> value(id(301, 0, 0, 0)), open(value.size());
    vector<int> queue;
    for (int a = 1; a <= 300; a++)
        for (int b = 1; b <= 300; b++)
            for (int m = 0; m <= 20; m++)
                for (int n = 0; n <= 20; n++) {
                    int p = id(a, b, m, n);
                    open[p] = 1 + (m >= 5) + (b < 300);
                    if (b <= (m >= 5 ? 7 : 2)) value[p] = 1, queue.push_back(p);
                }
    for (size_t i = 0; i < queue.size(); i++) {
        int p = queue[i], n = p % 21, m = p / 21 % 21, b = p / 441 % 301, a = p / 441 / 301;
        for (int k = 0; k < 3; k++)
            for (int before = n - change[k]; before <= (n == 20 ? 20 : n - change[k]); before++) {
                if (before < 0 || before > 20 || a + damage[k] < 1 || a + damage[k] > 300) continue;
                int q = id(b, a + damage[k], before, m);
                if (!value[q] && (value[p] < 0 || !--open[q])) value[q] = -value[p], queue.push_back(q);
            }
    }
    int answer = value[id(atoi(v[1]), atoi(v[2]), atoi(v[3]), atoi(v[4]))];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
