#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(strchr(v[6], '=') + 1);
    vector<int> taste(n);
    for (long long i = 0; i < n; i++) taste[i] = (i * i * 29 + i * 3) % 201 - 60;
    vector<array<array<int, 3>, 3>> best(size_t(n + 1) * (n + 1));
    auto at = [&](int first, int end) -> auto& { return best[size_t(first) * (n + 1) + end]; };
    for (int first = n - 1; first >= 0; first--)
        for (int end = first + 1; end <= n; end++)
            for (int total = 0; total <= 4; total++)
                for (int mine = max(0, total - 2); mine <= min(2, total); mine++) {
                    int yours = total - mine;
                    int lead = max(taste[first] - at(first + 1, end)[yours][mine], taste[end - 1] - at(first, end - 1)[yours][mine]);
                    if (mine) lead = max(lead, -at(first, end)[yours][mine - 1]);
                    at(first, end)[mine][yours] = lead;
                }
    printf("%d\n", at(atoi(v[1]), atoi(v[2]))[atoi(v[3])][atoi(v[4])]);
}
