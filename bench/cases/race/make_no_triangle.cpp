#include <bits/stdc++.h>
using namespace std;

const int POINTS = 8;
int near[POINTS];
unordered_map<int, int> memo;
int grundy(int lines) {
    if (auto it = memo.find(lines); it != memo.end()) return it->second;
    int seen = 0;
    for (int a = 0, line = 0; a < POINTS; a++)
        for (int b = a + 1; b < POINTS; b++, line++)
            if (!(lines >> line & 1) && !(near[a] & near[b])) {
                near[a] ^= 1 << b, near[b] ^= 1 << a;
                seen |= 1 << grundy(lines | 1 << line);
                near[a] ^= 1 << b, near[b] ^= 1 << a;
            }
    return memo[lines] = __builtin_ctz(~seen);
}
int main() { printf("%d\n", grundy(0)); }
