#include <bits/stdc++.h>
using namespace std;

int n, word[4000];
vector<array<signed char, 12>> memo;
int best(int lo, int hi, int held, int lead) {
    if (lo == hi) return lead;
    signed char& slot = memo[lo * (n + 1) + hi][held * 3 + lead + 1];
    if (slot) return slot - 2;
    int most = -1;
    for (int end = 0; end < 2 && most < 1; end++) {
        int letter = word[end ? hi - 1 : lo], a = lo + !end, b = hi - end;
        most = max(most, held == 3 ? -best(a, b, letter, lead) : -best(a, b, 3, letter == held ? lead : held < letter ? 1 : -1));
    }
    slot = most + 2;
    return most;
}
int main(int, char** v) {
    n = atoi(v[2]);
    for (int i = 0; i < n; i++) word[i] = min(i, n - 1 - i) * min(i, n - 1 - i) % 11 % 3;
    memo.resize((n + 1) * (n + 1));
    puts(array{"lose", "draw", "win"}[best(0, n, 3, 0) + 1]);
}
