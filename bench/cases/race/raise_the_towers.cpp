#include <bits/stdc++.h>
using namespace std;

int limit;
map<vector<int>, int> memo;
int grundy(vector<int>& towers) {
    if (auto it = memo.find(towers); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < towers.size(); i++)
        for (int bricks = 1; bricks <= min((i ? towers[i - 1] : limit) - towers[i], 3); bricks++) {
            towers[i] += bricks;
            seen |= 1ull << grundy(towers);
            towers[i] -= bricks;
        }
    return memo[towers] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    vector<int> towers(atoi(v[1]));
    limit = atoi(v[2]);
    printf("%d\n", grundy(towers));
}
