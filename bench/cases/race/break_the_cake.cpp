#include <bits/stdc++.h>
using namespace std;

short memo[128][128][128];
int grundy(array<int, 3> block) {
    short& slot = memo[block[0]][block[1]][block[2]];
    if (slot) return slot - 1;
    auto is_cube = [](array<int, 3> b) { return b[0] == b[1] && b[1] == b[2]; };
    bitset<512> seen;
    for (int axis = 0; axis < 3; axis++)
        for (int cut = 1; cut <= block[axis] / 2; cut++) {
            auto a = block, b = block;
            a[axis] = cut, b[axis] -= cut;
            if (!is_cube(a) && !is_cube(b)) seen[grundy(a) ^ grundy(b)] = 1;
        }
    int g = 0;
    while (seen[g]) g++;
    slot = g + 1;
    return g;
}
int main(int, char** v) { printf("%d\n", grundy({atoi(v[1]), atoi(v[2]), atoi(v[3])})); }
