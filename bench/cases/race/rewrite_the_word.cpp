#include <bits/stdc++.h>
using namespace std;

vector<pair<string, string>> rules = {{"ab", "c"}, {"ba", "a"}, {"cc", "b"}, {"bca", "ac"}, {"aa", "b"}};
unordered_map<string, int> memo;
int grundy(const string& word) {
    if (auto it = memo.find(word); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (auto& [from, to] : rules)
        for (size_t at = word.find(from); at != string::npos; at = word.find(from, at + 1))
            seen |= 1ull << grundy(string(word).replace(at, from.size(), to));
    return memo[word] = __builtin_ctzll(~seen);
}
int main(int, char** v) { printf("%d\n", grundy(v[1])); }
