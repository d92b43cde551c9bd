#include <bits/stdc++.h>
using namespace std;

map<array<int, 3>, bool> memo;
bool wins(array<int, 3> boxes) {
    sort(boxes.begin(), boxes.end());
    if (auto it = memo.find(boxes); it != memo.end()) return it->second;
    for (int kept = 0; kept < 3; kept++)
        for (int shared = 0; shared < 3; shared++)
            for (int part = 1; kept != shared && part <= boxes[shared] / 2; part++)
                if (!wins({boxes[kept], part, boxes[shared] - part})) return memo[boxes] = true;
    return memo[boxes] = boxes[0] > 1 && !wins({boxes[0] - 1, boxes[1] - 1, boxes[2]});
}
int main(int, char** v) { puts(wins({atoi(v[1]), atoi(v[2]), atoi(v[3])}) ? "win" : "lose"); }
