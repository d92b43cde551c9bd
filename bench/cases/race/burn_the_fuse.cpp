#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int top = atoi(v[1]);
    vector<int> value(top + 1), seen(1 << 17, -1);
    for (int n = 1; n <= top; n++) {
        for (int side = 1; side <= 4; side++)
            for (int before = 0; before <= n - side * side; before += 3)
                seen[value[before] ^ value[n - before - side * side]] = n;
        while (seen[value[n]] == n) value[n]++;
    }
    printf("%d\n", value[top]);
}
