#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& line) {
    if (auto it = memo.find(line); it != memo.end()) return it->second;
    unsigned long long seen = 0;
    for (size_t i = 0; i < line.size(); i++) {
        seen |= 1ull << grundy(line.substr(0, i) + line.substr(i + 1));
        if (size_t twin = line.find(line[i], i + 1); twin != string::npos) seen |= 1ull << grundy(line.substr(0, i) + line.substr(twin + 1));
    }
    return memo[line] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    string line;
    for (int i = 0; i < atoi(v[1]); i++) line += "rgby"[i * i * 3 / 5 % 4];
    printf("%d\n", grundy(line));
}
