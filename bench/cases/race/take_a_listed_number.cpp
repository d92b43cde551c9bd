#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    int n = atoi(v[1]);
    set<int> listed;
    for (int i = 0; i < 100; i++) listed.insert(i * i * 37 % 997 + 2);
    vector<int> takes(listed.begin(), listed.end());
    vector<char> wins(n + 1);
    for (int stones = 0; stones <= n; stones++)
        for (int take : takes) {
            if (take > stones) break;
            if (!wins[stones - take]) {
                wins[stones] = true;
                break;
            }
        }
    puts(wins[n] ? "win" : "lose");
}
