#include <bits/stdc++.h>
using namespace std;

int heights[6], weight[7] = {14};
vector<short> memo;
int best(int code, int last) {
    if (!code) return 0;
    short& slot = memo[code + last];
    if (slot != SHRT_MIN) return slot;
    int most = INT_MIN;
    for (int s = 0; s < 6; s++)
        if (heights[s]) {
            int d = --heights[s], card = (s * 5 + d * d * 3 + s * d) % 13 + 1;
            most = max(most, card * (card > last ? 2 : 1) - best(code - weight[s], card));
            heights[s]++;
        }
    return slot = most;
}
int main(int, char** v) {
    for (int s = 0; s < 6; s++) heights[s] = atoi(v[1]), weight[s + 1] = weight[s] * (heights[s] + 1);
    memo.assign(weight[6], SHRT_MIN);
    printf("%d\n", best(weight[6] - 14, 0));
}
