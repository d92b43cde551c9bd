#include <bits/stdc++.h>
using namespace std;

vector<int> strokes;
vector<signed char> memo(1 << 24, -1);

int grundy(int lit) {
    if (memo[lit] >= 0) return memo[lit];
    unsigned long long seen = 0;
    for (int stroke : strokes)
        if ((lit & stroke) == stroke) seen |= 1ULL << grundy(lit ^ stroke);
    return memo[lit] = __builtin_ctzll(~seen);
}

int main(int, char** v) {
    int lit = 0;
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 6; c++) {
            int one = 1 << (r * 6 + c);
            if (r < atoi(v[1]) && c < atoi(v[2])) lit |= one;
            strokes.push_back(one);
            if (c < 5) strokes.push_back(one * 3);
            if (c < 4) strokes.push_back(one * 7);
            if (r < 3) strokes.push_back(one * 65);
            if (r < 2) strokes.push_back(one * 4161);
        }
    printf("%d\n", grundy(lit - (1 << 7) - (1 << 16)));
}
