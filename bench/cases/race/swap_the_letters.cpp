#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& word) {
    if (auto it = memo.find(word); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (size_t i = 0; i + 1 < word.size(); i++)
        if (word[i] != word[i + 1]) seen |= 1u << grundy(word.substr(0, i) + char('a' + 'b' + 'c' - word[i] - word[i + 1]) + word.substr(i + 2));
    return memo[word] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    string word;
    for (int i = 0; i < atoi(v[1]); i++) word += "abc"[i * i / 3 % 3];
    printf("%d\n", grundy(word));
}
