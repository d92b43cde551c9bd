#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& s) {
    if (auto it = memo.find(s); it != memo.end()) return it->second;
    bitset<128> seen;
    for (size_t i = 0; i < s.size(); i++)
        for (size_t j = i + 2; j <= s.size(); j++) {
            string t = s;
            reverse(t.begin() + i, t.begin() + j);
            if (t < s) seen[grundy(t)] = true;
        }
    int g = 0;
    while (seen[g]) g++;
    return memo[s] = g;
}
int main(int, char** v) { printf("%d\n", grundy(v[1])); }
