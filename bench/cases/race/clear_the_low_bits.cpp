#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int lamps = atoi(v[1]);
    vector<unsigned char> value(1 << lamps);
    for (int lit = 1; lit < 1 << lamps; lit++) {
        unsigned long long seen = 0;
        for (int lamp = 0; lamp < lamps; lamp++)
            if (lit >> lamp & 1)
                for (int extra = 0; extra < 4; extra++) seen |= 1ull << value[lit ^ ((4 | extra) << lamp >> 2)];
        value[lit] = __builtin_ctzll(~seen);
    }
    printf("%d\n", value.back());
}
