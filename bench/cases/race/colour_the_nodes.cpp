#include <bits/stdc++.h>
using namespace std;

int n, colours[32];
unordered_map<long long, bool> memo;
bool wins(long long code) {
    if (auto it = memo.find(code); it != memo.end()) return it->second;
    for (int node = 0; node < n; node++) {
        if (colours[node]) continue;
        int near = 0;
        for (int step : {1, -1, 4, -4}) near |= 1 << colours[(node + step + n) % n];
        for (int colour = 1; colour <= 3; colour++) {
            if (near >> colour & 1) continue;
            colours[node] = colour;
            bool loses = !wins(code | (long long)colour << 2 * node);
            colours[node] = 0;
            if (loses) return memo[code] = true;
        }
    }
    return memo[code] = false;
}
int main(int, char** v) {
    n = atoi(v[1]);
    puts(wins(0) ? "win" : "lose");
}
