#include <bits/stdc++.h>
using namespace std;

unordered_map<int, int> memo;
int grundy(int pile) {
    if (auto it = memo.find(pile); it != memo.end()) return it->second;
    vector<int> divisors;
    for (int d = 2; d * d <= pile; d++)
        if (pile % d == 0) {
            divisors.push_back(d);
            if (d * d < pile) divisors.push_back(pile / d);
        }
    bitset<4096> seen;
    for (size_t i = 0; i < divisors.size(); i++)
        for (size_t j = i; j < divisors.size(); j++) seen[grundy(divisors[i]) ^ grundy(divisors[j])] = 1;
    int g = 0;
    while (seen[g]) g++;
    return memo[pile] = g;
}
int main(int, char** v) { printf("%d\n", grundy(atoi(v[1]))); }
