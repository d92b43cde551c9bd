#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int limit = atoi(strchr(v[3], '=') + 1);
    vector<vector<int>> into(limit + 1);
    vector<int> open(limit + 1), queue = {0};
    vector<signed char> value(limit + 1);
    for (int n = 1, k = 1; n <= limit; n++) {
        if ((k + 1) * (k + 2) / 2 <= n) k++;
        int triangle = k * (k + 1) / 2;
        for (int to : {n - triangle, n + triangle, n - n / 7 - 1, min(n + 3, limit)})
            if (to <= limit) into[to].push_back(n), open[n]++;
    }
    value[0] = -1;
    for (size_t i = 0; i < queue.size(); i++)
        for (int from : into[queue[i]])
            if (!value[from] && (value[queue[i]] < 0 || !--open[from])) value[from] = -value[queue[i]], queue.push_back(from);
    int answer = value[atoi(v[1])];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
