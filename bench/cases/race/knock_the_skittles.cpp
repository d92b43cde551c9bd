#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    string code = "0.1607";
    vector<int> g(n + 1), seen(4 * n + 4);
    for (int row = 1; row <= n; row++) {
        for (int fallen = 1; fallen + 1 < (int)code.size(); fallen++) {
            int digit = code[fallen + 1] - '0', rest = row - fallen;
            if (digit & 1 && rest == 0) seen[0] = row;
            if (digit & 2 && rest > 0) seen[g[rest]] = row;
            if (digit & 4)
                for (int left = 1; left <= rest / 2; left++) seen[g[left] ^ g[rest - left]] = row;
        }
        while (seen[g[row]] == row) g[row]++;
    }
    printf("%d\n", g[n]);
}
