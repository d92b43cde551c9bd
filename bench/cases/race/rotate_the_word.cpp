#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& word) {
    if (auto it = memo.find(word); it != memo.end()) return it->second;
    long long seen = 0;
    for (size_t i = 0; i + 2 < word.size(); i++)
        for (int cut : {1, 2}) {
            string after = word;
            rotate(after.begin() + i, after.begin() + i + cut, after.begin() + i + 3);
            if (after < word) seen |= 1ll << grundy(after);
        }
    return memo[word] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    string word;
    for (int i = 0, n = atoi(v[1]); i < n; i++) word += "dcba"[i * 4 / n];
    printf("%d\n", grundy(word));
}
