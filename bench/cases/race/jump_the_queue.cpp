#include <bits/stdc++.h>
using namespace std;

unordered_map<string, bool> memo[2];

bool wins(string& track, int side) {
    auto found = memo[side].find(track);
    if (found != memo[side].end()) return found->second;
    int n = track.size(), step = side ? -1 : 1;
    bool win = false;
    for (int at = side ? n - 1 : 0; 0 <= at && at < n && !win; at += step)
        if (track[at] == "RB"[side])
            for (int to = at + step; 0 <= to && to < n && abs(to - at) < 4; to += step)
                if (track[to] == '.') {
                    swap(track[at], track[to]);
                    win = !wins(track, !side);
                    swap(track[at], track[to]);
                    break;
                }
    return memo[side][track] = win;
}

int main(int, char** v) {
    int runners = atoi(v[1]), length = atoi(v[2]);
    string track = string(runners, 'R') + string(length - 2 * runners, '.') + string(runners, 'B');
    puts(wins(track, 0) ? "win" : "lose");
}
