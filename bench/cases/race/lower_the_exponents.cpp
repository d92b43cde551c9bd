#include <bits/stdc++.h>
using namespace std;

vector<int> exponents, weight;
vector<signed char> memo;
int grundy(int code) {
    if (memo[code] >= 0) return memo[code];
    unsigned long long seen = 0;
    for (size_t first = 0; first < exponents.size(); first++) {
        size_t last = first;
        for (int after = code; last < exponents.size() && exponents[last]; last++) exponents[last]--, seen |= 1ull << grundy(after -= weight[last]);
        while (last > first) exponents[--last]++;
    }
    return memo[code] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    int size = 1;
    for (char* e = strtok(v[1], ","); e; e = strtok(nullptr, ",")) exponents.push_back(atoi(e)), weight.push_back(size), size *= atoi(e) + 1;
    memo.assign(size, -1);
    printf("%d\n", grundy(size - 1));
}
