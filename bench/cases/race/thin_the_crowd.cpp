#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int top = atoi(v[1]);
    vector<char> value(top + 1);
    for (int n = 2; n <= top; n++) {
        int rest = n, divisors = 1, factors = 0;
        for (int p = 2; p * p <= rest; p++) {
            int count = 0;
            while (rest % p == 0) rest /= p, count++;
            divisors *= count + 1, factors += count;
        }
        if (rest > 1) divisors *= 2, factors++;
        value[n] = __builtin_ctz(~(1 << value[n - divisors] | 1 << value[n - factors] | 1 << value[n / 2]));
    }
    printf("%d\n", value[top]);
}
