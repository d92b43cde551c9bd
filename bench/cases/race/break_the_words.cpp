#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& text) {
    if (auto it = memo.find(text); it != memo.end()) return it->second;
    bitset<1024> seen;
    for (string word : {"ab", "ba", "aab", "bbb", "abab"})
        for (size_t at = 0; at < text.size(); at++)
            if (!text.compare(at, word.size(), word)) seen[grundy(text.substr(0, at)) ^ grundy(text.substr(at + word.size()))] = 1;
    int g = 0;
    while (seen[g]) g++;
    return memo[text] = g;
}
int main(int, char** v) {
    string text;
    for (long i = 0, n = atoi(strchr(v[3], '=') + 1); i < n; i++) text += "ab"[i * i * i / 11 % 2];
    printf("%d\n", grundy(text));
}
