#include <bits/stdc++.h>
using namespace std;

int days;
vector<int> memo;
int best(int day, int mine, int yours) {
    if (day == days) return 0;
    int& slot = memo[(day * 61 + mine) * 61 + yours];
    if (slot != INT_MIN) return slot;
    int price = 50 + day * day % 23 + mine + yours;
    for (int change = max(-5, -mine); change <= min(5, 60 - mine); change++) slot = max(slot, -change * price - best(day + 1, yours, mine + change));
    return slot;
}
int main(int, char** v) {
    days = atoi(strchr(v[5], '=') + 1);
    memo.assign(days * 61 * 61, INT_MIN);
    printf("%d\n", best(0, 0, 0));
}
