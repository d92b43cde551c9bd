#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int limit = atoi(strchr(v[3], '=') + 1);
    vector<char> left(limit + 1), right(limit + 1);
    for (int n = limit; n >= 1; n--) {
        for (int to : {n + 1, 2 * n}) left[n] |= to <= limit && !right[to];
        for (int to : {n + 2, n + 3, n + (n + 1) / 2}) right[n] |= to <= limit && !left[to];
    }
    puts(left[atoi(v[1])] ? "win" : "lose");
}
