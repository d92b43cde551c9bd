#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& word) {
    if (auto it = memo.find(word); it != memo.end()) return it->second;
    long long seen = 0;
    for (size_t i = 0; i + 1 < word.size(); i++)
        if (word[i] != word[i + 1]) seen |= 1ll << grundy(word.substr(0, i) + word.substr(i + 2));
        else if (i + 2 < word.size() && word[i + 2] == word[i]) seen |= 1ll << grundy(word.substr(0, i) + word.substr(i + 1));
    return memo[word] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    string word;
    for (int i = 0, n = atoi(v[1]); i < n; i++) word += "abc"[(i * i + i / 3) % 3];
    printf("%d\n", grundy(word));
}
