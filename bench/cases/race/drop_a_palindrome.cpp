#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& word) {
    if (word.empty()) return 0;
    if (auto it = memo.find(word); it != memo.end()) return it->second;
    unsigned long long seen = 1ull << grundy(word.substr(1));
    for (size_t size : {2, 3})
        for (size_t at = 0; at + size <= word.size(); at++)
            if (word[at] == word[at + size - 1]) seen |= 1ull << grundy(word.substr(0, at) + word.substr(at + size));
    return memo[word] = __builtin_ctzll(~seen);
}
int main(int, char** v) { printf("%d\n", grundy(v[1])); }
