#include <bits/stdc++.h>
using namespace std;

int word[3000];
signed char memo[3001][3001];
int grundy(int lo, int hi) {
    if (memo[lo][hi] >= 0) return memo[lo][hi];
    unsigned long long seen = 0;
    for (int letter = 0; letter < 8; letter++) {
        int value = 0, begin = lo;
        for (int i = lo; i < hi; i++)
            if (word[i] == letter) value ^= grundy(begin, i), begin = i + 1;
        if (begin > lo) seen |= 1ull << (value ^ grundy(begin, hi));
    }
    if (hi - lo > 1) seen |= 1ull << grundy(lo + 1, hi) | 1ull << grundy(lo, hi - 1);
    return memo[lo][hi] = __builtin_ctzll(~seen);
}
int main(int, char** v) {
    for (int i = 0; i < 3000; i++) word[i] = (i * i * 7 + i * 3 + i / 5) % 23 % 8;
    memset(memo, -1, sizeof memo);
    printf("%d\n", grundy(atoi(v[1]), atoi(v[2])));
}
