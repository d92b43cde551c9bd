#include <bits/stdc++.h>
using namespace std;

vector<int> divisors[2521];
map<set<int>, int> memo;

int value(const set<int>& board) {
    auto found = memo.find(board);
    if (found != memo.end()) return found->second;
    bitset<256> seen;
    for (int n : board)
        for (int d : divisors[n])
            if (!board.count(d)) {
                auto next = board;
                next.erase(n);
                next.insert(d);
                seen[value(next)] = true;
            }
    int mex = 0;
    while (seen[mex]) mex++;
    return memo[board] = mex;
}

int main(int, char** v) {
    for (int d = 1; d <= 1260; d++)
        for (int n = 2 * d; n <= 2520; n += d) divisors[n].push_back(d);
    set<int> board;
    stringstream in(v[1]);
    for (string number; getline(in, number, ',');) board.insert(stoi(number));
    printf("%d\n", value(board));
}
