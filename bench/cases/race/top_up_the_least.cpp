#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(vector<int> piles) {
    sort(piles.begin(), piles.end());
    if (auto it = memo.find(piles); it != memo.end()) return it->second;
    bitset<1024> seen;
    for (size_t i = 0; i < piles.size(); i++) {
        int least = i == 0;
        for (int kept = 0; kept < piles[i]; kept++) {
            auto after = piles;
            after[i] = kept;
            seen[grundy(after)] = true;
            if (piles[least] + 1 < kept) {
                after[least]++, after[i]--;
                seen[grundy(after)] = true;
            }
        }
    }
    return memo[piles] = (~seen)._Find_first();
}
int main(int, char** v) {
    vector<int> piles;
    for (char* p = strtok(v[1], ","); p; p = strtok(0, ",")) piles.push_back(atoi(p));
    printf("%d\n", grundy(piles));
}
