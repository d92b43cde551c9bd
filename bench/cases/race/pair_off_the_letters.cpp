#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;

int grundy(const string& word) {
    auto found = memo.find(word);
    if (found != memo.end()) return found->second;
    unsigned seen = 0;
    for (size_t i = 0; i < word.size(); i++)
        for (size_t j = i + 1; j < i + 5 && j < word.size(); j++)
            if (word[i] == word[j]) seen |= 1u << grundy(string(word).erase(j, 1).erase(i, 1));
    return memo[word] = __builtin_ctz(~seen);
}

int main(int, char** v) { printf("%d\n", grundy(v[1])); }
