#include <bits/stdc++.h>
using namespace std;

unordered_map<string, bool> memo[2];
bool wins(const string& s, int red) {
    if (auto it = memo[red].find(s); it != memo[red].end()) return it->second;
    for (size_t i = 0; i < s.size(); i++) {
        if (s[i] != "BR"[red]) continue;
        int fall = i > 0 && i + 1 < s.size() && s[i - 1] == s[i + 1];
        if (!wins(s.substr(0, i - fall) + s.substr(i + 1 + fall), !red)) return memo[red][s] = true;
    }
    return memo[red][s] = false;
}
int main(int, char** v) { puts(wins(v[1], 0) ? "win" : "lose"); }
