#include <bits/stdc++.h>
using namespace std;

vector<vector<int>> memo;
int best(int pile, int last) {
    if (!pile) return 0;
    int& slot = memo[pile][last];
    if (slot != INT_MIN) return slot;
    for (int take = 1; take <= min({pile, 2 * last, 300}); take++) slot = max(slot, take * take % 101 - best(pile - take, take));
    return slot;
}
int main(int, char** v) {
    memo.assign(atoi(v[1]) + 1, vector<int>(301, INT_MIN));
    printf("%d\n", best(atoi(v[1]), atoi(v[2])));
}
