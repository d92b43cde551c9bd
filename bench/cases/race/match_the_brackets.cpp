#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& s) {
    if (auto it = memo.find(s); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < s.size(); i++) {
        char closing = s[i] == '(' ? ')' : s[i] == '[' ? ']' : s[i] == '{' ? '}' : 0;
        for (size_t j = i + 1; closing && j < min(i + 4, s.size()); j++)
            if (s[j] == closing) {
                string t = s;
                t.erase(j, 1).erase(i, 1);
                seen |= 1ull << grundy(t);
                break;
            }
    }
    return memo[s] = __builtin_ctzll(~seen);
}
int main(int, char** v) { printf("%d\n", grundy(v[1])); }
