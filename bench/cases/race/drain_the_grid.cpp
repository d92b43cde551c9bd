#include <bits/stdc++.h>
using namespace std;

int rows, cols;
vector<vector<int>> shapes;
map<vector<int>, int> memo;

int value(vector<int>& grid) {
    auto found = memo.find(grid);
    if (found != memo.end()) return found->second;
    unsigned seen = 0;
    for (auto& shape : shapes)
        if (all_of(shape.begin(), shape.end(), [&](int cell) { return grid[cell] > 0; })) {
            for (int cell : shape) grid[cell]--;
            seen |= 1u << value(grid);
            for (int cell : shape) grid[cell]++;
        }
    return memo[grid] = __builtin_ctz(~seen);
}

int main(int, char** v) {
    rows = atoi(v[1]), cols = atoi(v[2]);
    vector<int> grid;
    shapes.resize(rows + cols);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            grid.push_back(1 + (r * 2 + c) % 3);
            shapes[r].push_back(r * cols + c);
            shapes[rows + c].push_back(r * cols + c);
            shapes.push_back({r * cols + c});
        }
    printf("%d\n", value(grid));
}
