#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int size[] = {atoi(v[1]) + 1, atoi(v[2]) + 1, atoi(v[3]) + 1}, worth[] = {1, 2, 7}, step[] = {size[1] * size[2], size[2], 1};
    vector<int> best(size[0] * step[0]);
    for (int a = 0, at = 0; a < size[0]; a++)
        for (int b = 0; b < size[1]; b++)
            for (int c = 0; c < size[2]; c++, at++) {
                int left[] = {a, b, c}, most = at ? INT_MIN : 0;
                for (int k = 0; k < 3; k++) {
                    if (left[k] >= 1) most = max(most, worth[k] - best[at - step[k]]);
                    if (left[k] >= 2 && left[k] % 4) most = max(most, 2 * worth[k] - 5 + best[at - 2 * step[k]]);
                }
                best[at] = most;
            }
    printf("%d\n", best.back());
}
