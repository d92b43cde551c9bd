#include <bits/stdc++.h>
using namespace std;

string text;
unordered_map<string, int> memo;
int best(const string& part) {
    if (part.size() == 40) return 0;
    if (auto it = memo.find(part); it != memo.end()) return it->second;
    int most = INT_MIN;
    for (char letter : {'a', 'b', 'c'})
        for (string longer : {letter + part, part + letter})
            if (text.find(longer) != string::npos) {
                int sum = 0;
                for (char c : longer) sum += c - 96;
                most = max(most, sum % 13 - best(longer));
            }
    return memo[part] = most == INT_MIN ? 0 : most;
}
int main(int, char** v) {
    for (long long i = 0, n = atoi(strchr(v[3], '=') + 1); i < n; i++) text += "abc"[(i * i * i + i / 3) % 1013 % 3];
    printf("%d\n", best(""));
}
