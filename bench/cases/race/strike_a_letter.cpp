#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& word) {
    if (auto it = memo.find(word); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    int struck = 0;
    for (size_t i = 0; i < word.size(); i++) {
        string next = word;
        seen |= 1ull << grundy(next.erase(i, 1));
        if (struck >> (word[i] - 'a') & 1) continue;
        struck |= 1 << (word[i] - 'a');
        next.erase(remove(next.begin(), next.end(), word[i]), next.end());
        seen |= 1ull << grundy(next);
    }
    return memo[word] = __builtin_ctzll(~seen);
}
int main(int, char** v) { printf("%d\n", grundy(v[1])); }
