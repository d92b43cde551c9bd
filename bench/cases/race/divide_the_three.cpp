#include <bits/stdc++.h>
using namespace std;

map<array<int, 3>, int> memo;
int grundy(array<int, 3> numbers) {
    sort(numbers.begin(), numbers.end());
    if (auto it = memo.find(numbers); it != memo.end()) return it->second;
    unsigned seen = 0;
    for (int i = 0; i < 3; i++)
        for (int divisor : {2, 3, 5, 7})
            if (numbers[i]) {
                auto after = numbers;
                after[i] /= divisor;
                seen |= 1u << grundy(after);
            }
    return memo[numbers] = __builtin_ctz(~seen);
}
int main(int, char** v) { printf("%d\n", grundy({atoi(v[1]), atoi(v[2]), atoi(v[3])})); }
