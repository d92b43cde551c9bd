#include <bits/stdc++.h>
using namespace std;

vector<signed char> memo;
int grundy(int number) {
    if (memo[number] >= 0) return memo[number];
    string digits = to_string(number);
    int seen = 0;
    for (size_t i = 0; i < digits.size(); i++)
        if (digits[i] != '0') {
            string after = digits;
            after[i]--;
            if (i + 1 < after.size() && after[i + 1] < '9') after[i + 1]++;
            seen |= 1 << grundy(stoi(after));
        }
    return memo[number] = __builtin_ctz(~seen);
}
int main(int, char** v) {
    memo.assign(atoi(v[1]) + 1, -1);
    printf("%d\n", grundy(atoi(v[1])));
}
