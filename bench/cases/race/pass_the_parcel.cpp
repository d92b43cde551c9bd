#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[4], '=') + 1), lives = atoi(v[2]), all = n * (lives + 1);
    vector<vector<int>> into(all);
    vector<int> open(all), value(all), queue;
    for (int at = 0; at < all; at++) {
        long long seat = at % n;
        if (seat % 1000 == 1) {
            value[at] = -1, queue.push_back(at);
            continue;
        }
        for (int step : {1 + seat * 7 % 11, 2 + seat * seat % 97}) into[at - seat + (seat + step) % n].push_back(at), open[at]++;
        if (at >= n) into[at - n].push_back(at), open[at]++;
    }
    for (size_t i = 0; i < queue.size(); i++)
        for (int p : into[queue[i]])
            if (!value[p] && (value[queue[i]] < 0 || !--open[p])) value[p] = -value[queue[i]], queue.push_back(p);
    int answer = value[lives * n + atoi(v[1])];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
