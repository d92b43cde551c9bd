#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> memo;
int grundy(const string& digits) {
    if (auto it = memo.find(digits); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (size_t i = 0; i + 1 < digits.size(); i++) {
        int a = digits[i] - '0', b = digits[i + 1] - '0';
        if (a * b < 10 || a * b < 10 * a + b) seen |= 1u << grundy(digits.substr(0, i) + to_string(a * b) + digits.substr(i + 2));
    }
    return memo[digits] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    string digits;
    for (int i = 0; i < atoi(v[1]); i++) digits += to_string(i * i % 7 + 1);
    printf("%d\n", grundy(digits));
}
