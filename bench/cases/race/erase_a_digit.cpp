#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& digits) {
    if (auto it = memo.find(digits); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (size_t i = 0; i < digits.size(); i++) {
        string rest = digits.substr(0, i) + digits.substr(i + 1);
        int remainder = 0;
        for (char digit : rest) remainder = (remainder * 10 + digit - '0') % 7;
        if (remainder && rest[0] != '0') seen |= 1u << grundy(rest);
    }
    return memo[digits] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    string digits;
    for (int i = 0; i < atoi(v[1]); i++) digits += '0' + (i * i * 3 + i + 7) % 10;
    printf("%d\n", grundy(digits));
}
