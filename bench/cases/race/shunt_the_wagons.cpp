#include <bits/stdc++.h>
using namespace std;

int yards;
vector<vector<int>> tracks;
vector<signed char> memo;

int value(array<int, 3> at) {
    sort(at.begin(), at.end());
    signed char& known = memo[(at[0] * yards + at[1]) * yards + at[2]];
    if (known >= 0) return known;
    unsigned seen = 0;
    for (int i = 0; i < 3; i++)
        for (int target : tracks[at[i]])
            if (!count(at.begin(), at.end(), target)) {
                auto next = at;
                next[i] = target;
                seen |= 1u << value(next);
            }
    return known = __builtin_ctz(~seen);
}

int main(int, char** v) {
    yards = atoi(v[3] + 6);
    tracks.resize(yards);
    memo.assign(yards * yards * yards, -1);
    for (int yard = 0; yard < yards; yard++)
        for (int k = 1; k < 5; k++)
            if (int target = yard + 1 + yard * k * k % 11 + k; target < yards) tracks[yard].push_back(target);
    array<int, 3> at;
    sscanf(v[1], "%d,%d,%d", &at[0], &at[1], &at[2]);
    printf("%d\n", value(at));
}
