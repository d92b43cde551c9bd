#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;

int grundy(const vector<int>& piles) {
    auto found = memo.find(piles);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < piles.size(); i++) {
        int size = piles[i];
        if (i && piles[i - 1] == size) continue;
        vector<int> next = piles;
        next.erase(remove(next.begin(), next.end(), size), next.end());
        seen |= 1ULL << grundy(next);
        if (size == 1) continue;
        next = piles;
        next[i] = size / 2;
        next.push_back(size - size / 2);
        sort(next.begin(), next.end());
        seen |= 1ULL << grundy(next);
    }
    return memo[piles] = __builtin_ctzll(~seen);
}

int main(int, char** v) {
    vector<int> piles;
    for (char* p = strtok(v[1], ","); p; p = strtok(nullptr, ",")) piles.push_back(atoi(p));
    sort(piles.begin(), piles.end());
    printf("%d\n", grundy(piles));
}
