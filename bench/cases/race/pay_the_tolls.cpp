#include <bits/stdc++.h>
using namespace std;

vector<map<int, int>> roads;
vector<vector<int>> memo;
int best(int town, int fuel) {
    int& slot = memo[town][fuel];
    if (slot != INT_MIN) return slot;
    for (auto [to, cost] : roads[town])
        if (cost <= fuel) slot = max(slot, to * to % 37 - best(to, fuel - cost));
    return slot = slot == INT_MIN ? 0 : slot;
}
int main(int, char** v) {
    int towns = atoi(strchr(v[4], '=') + 1), fuel = atoi(v[2]);
    roads.resize(towns);
    for (int town = 0; town < towns; town++)
        for (int k : {2, 3, 5, 11}) roads[town][(town * k + 7) % towns] = 1 + (town + k) % 9;
    memo.assign(towns, vector<int>(fuel + 1, INT_MIN));
    printf("%d\n", best(atoi(v[1]), fuel));
}
