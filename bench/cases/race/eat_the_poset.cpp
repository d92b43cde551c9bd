#include <bits/stdc++.h>
using namespace std;

map<set<int>, int> memo;
void remove_above(int d, set<int>& left) {
    if (!left.erase(d)) return;
    for (int p : {2, 3, 5, 7}) remove_above(d * p, left);
}
int grundy(const set<int>& left) {
    if (auto it = memo.find(left); it != memo.end()) return it->second;
    bitset<128> seen;
    for (int d : left) {
        set<int> rest = left;
        remove_above(d, rest);
        seen[grundy(rest)] = true;
    }
    int mex = 0;
    while (seen[mex]) mex++;
    return memo[left] = mex;
}
int main(int, char** v) {
    int n = atoi(v[1]);
    set<int> left;
    for (int d = 2; d <= n; d++)
        if (n % d == 0) left.insert(d);
    printf("%d\n", grundy(left));
}
