#include <bits/stdc++.h>
using namespace std;

short memo[256][256][256];
int grundy(array<int, 3> heaps) {
    sort(heaps.begin(), heaps.end());
    short& slot = memo[heaps[0]][heaps[1]][heaps[2]];
    if (slot) return slot - 1;
    bitset<1024> seen;
    for (int i = 0; i < 3; i++)
        for (int lower = 0; lower < heaps[i]; lower++)
            if (lower != heaps[0] && lower != heaps[1]) {
                auto after = heaps;
                after[i] = lower;
                seen[grundy(after)] = 1;
            }
    int g = 0;
    while (seen[g]) g++;
    slot = g + 1;
    return g;
}
int main(int, char** v) {
    array<int, 3> heaps;
    sscanf(v[1], "%d,%d,%d", &heaps[0], &heaps[1], &heaps[2]);
    printf("%d\n", grundy(heaps));
}
