#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int A = atoi(v[1]), B = atoi(v[2]);
    vector<vector<char>> left(A + 1, vector<char>(B + 1)), right = left;
    for (int a = 0; a <= A; a++)
        for (int b = 0; b <= B; b++) {
            bool l = false, r = a && b && !left[a - 1][b - 1];
            for (int k = 1; k * k <= max(a, b) && !l; k += 2)
                l = (k * k <= a && !right[a - k * k][b]) || (k * k <= b && !right[a][b - k * k]);
            for (int k = 2; k * k * k <= max(a, b) && !r; k += 2)
                r = (k * k * k <= a && !left[a - k * k * k][b]) || (k * k * k <= b && !left[a][b - k * k * k]);
            left[a][b] = l, right[a][b] = r;
        }
    puts(left[A][B] ? "win" : "lose");
}
