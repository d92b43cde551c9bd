#include <bits/stdc++.h>
using namespace std;

int weight[4];
vector<signed char> memo[2];
bool wins(array<int, 4>& gaps, int code, int side) {
    signed char& slot = memo[side][code];
    if (slot) return slot > 0;
    for (int lane = 0; lane < 4; lane++)
        for (int step = 1 + side; step < 12 && step <= gaps[lane]; step++) {
            if (side ? step % 3 == 0 : step % 2 == 0) continue;
            gaps[lane] -= step;
            bool reply = wins(gaps, code - step * weight[lane], !side);
            gaps[lane] += step;
            if (!reply) return (slot = 1);
        }
    slot = -1;
    return false;
}
int main(int, char** v) {
    array<int, 4> gaps;
    int size = 1;
    for (int i = 3; i >= 0; i--) gaps[i] = atoi(v[i + 1]), weight[i] = size, size *= gaps[i] + 1;
    memo[0].resize(size), memo[1].resize(size);
    puts(wins(gaps, size - 1, 0) ? "win" : "lose");
}
