#include <bits/stdc++.h>
using namespace std;

int height, width, table[16][16];
vector<int> memo;
int best(int rows, int cols) {
    if (!rows || !cols) return 0;
    int& slot = memo[rows << width | cols];
    if (slot != INT_MIN) return slot;
    for (int r = 0; r < height; r++)
        if (rows >> r & 1) {
            int sum = 0;
            for (int c = 0; c < width; c++) sum += cols >> c & 1 ? table[r][c] : 0;
            slot = max(slot, sum - best(rows ^ 1 << r, cols));
        }
    for (int c = 0; c < width; c++)
        if (cols >> c & 1) {
            int sum = 0;
            for (int r = 0; r < height; r++) sum += rows >> r & 1 ? table[r][c] : 0;
            slot = max(slot, sum - best(rows, cols ^ 1 << c));
        }
    return slot;
}
int main(int, char** v) {
    height = atoi(v[1]), width = atoi(v[2]);
    for (int r = 0; r < 16; r++)
        for (int c = 0; c < 16; c++) table[r][c] = (r * r * 7 + c * c * c + 3 * r * c) % 19 - 9;
    memo.assign(1 << (height + width), INT_MIN);
    printf("%d\n", best((1 << height) - 1, (1 << width) - 1));
}
