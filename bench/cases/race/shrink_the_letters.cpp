#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;

int value(string word) {
    if (word.empty()) return 0;
    auto found = memo.find(word);
    if (found != memo.end()) return found->second;
    unsigned seen = 0;
    for (char& letter : word)
        if (letter != 'a') {
            letter--;
            seen |= 1u << value(word);
            letter++;
        }
    if (word[0] == 'a') seen |= 1u << value(word.substr(1));
    if (word.back() == 'a') seen |= 1u << value(word.substr(0, word.size() - 1));
    return memo[word] = __builtin_ctz(~seen);
}

int main(int, char** v) { printf("%d\n", value(v[1])); }
