// Each row, column and diagonal keeps its values as a bit set, so a mex is a scan of three sets by words.
#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int main(int, char** v) {
    int A = atoi(v[1]), B = atoi(v[2]), words = 2 * (A + B) / 64 + 2, value = 0;
    vector<u64> row(words), columns((B + 1) * size_t(words)), diagonals((A + B + 1) * size_t(words));
    // The words before these are full.
    vector<int> column_from(B + 1);
    for (int a = 0; a <= A; a++) {
        fill(row.begin(), row.end(), 0);
        for (int b = 0, row_from = 0; b <= B; b++) {
            u64 *column = &columns[b * size_t(words)], *diagonal = &diagonals[(a - b + B) * size_t(words)];
            int w = max(row_from, column_from[b]);
            while (!~(row[w] | column[w] | diagonal[w])) w++;
            int bit = __builtin_ctzll(~(row[w] | column[w] | diagonal[w]));
            row[w] |= 1ull << bit, column[w] |= 1ull << bit, diagonal[w] |= 1ull << bit;
            while (!~row[row_from]) row_from++;
            while (!~column[column_from[b]]) column_from[b]++;
            value = 64 * w + bit;
        }
    }
    printf("%d\n", value);
}
