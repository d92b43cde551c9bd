#include <bits/stdc++.h>
using namespace std;

vector<int> plates, weight;
vector<signed char> memo;
bool wins(int key) {
    if (!key) return true;
    if (memo[key]) return memo[key] > 0;
    for (size_t i = 0; i + 1 < plates.size(); i++)
        for (int x = 0; x <= min(2, plates[i]); x++)
            for (int y = !x; y <= min(2, plates[i + 1]); y++) {
                plates[i] -= x, plates[i + 1] -= y;
                bool won = !wins(key - x * weight[i] - y * weight[i + 1]);
                plates[i] += x, plates[i + 1] += y;
                if (won) return memo[key] = 1;
            }
    memo[key] = -1;
    return false;
}
int main(int, char** v) {
    int size = 1;
    for (char* s = strtok(v[1], ","); s; s = strtok(0, ",")) plates.push_back(atoi(s)), weight.push_back(size), size *= atoi(s) + 1;
    memo.resize(size);
    puts(wins(size - 1) ? "win" : "lose");
}
