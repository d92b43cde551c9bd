#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& bits) {
    if (bits.empty()) return 0;
    if (auto it = memo.find(bits); it != memo.end()) return it->second;
    unsigned seen = 1u << grundy(bits.substr(1));
    for (size_t at = 0, end; at < bits.size(); at = end) {
        for (end = at; end < bits.size() && bits[end] == bits[at];) end++;
        seen |= 1u << grundy(bits.substr(0, at) + bits.substr(end));
    }
    return memo[bits] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    string bits;
    for (int i = 0; i < atoi(v[1]); i++) bits += '0' + i * i * i / 5 % 2;
    printf("%d\n", grundy(bits));
}
