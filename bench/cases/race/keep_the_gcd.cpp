#include <bits/stdc++.h>
using namespace std;

vector<int> cards;
map<pair<int, int>, int> memo;
int grundy(int common, int played) {
    if (auto it = memo.find({common, played}); it != memo.end()) return it->second;
    int multiples = 0;
    set<int> options, seen;
    for (int card : cards) {
        int g = __gcd(common, card);
        if (g == common) multiples++;
        else if (g != 1) options.insert(g);
    }
    if (played < multiples) options.insert(common);
    for (int g : options) seen.insert(grundy(g, played + 1));
    int g = 0;
    while (seen.count(g)) g++;
    return memo[{common, played}] = g;
}
int main(int, char** v) {
    for (int i = 0, n = atoi(strchr(v[4], '=') + 1); i < n; i++) cards.push_back((i * i * 7 + i) % 2000 * 6 + 6);
    printf("%d\n", grundy(0, 0));
}
