#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;

int value(const vector<int>& board) {
    auto found = memo.find(board);
    if (found != memo.end()) return found->second;
    unsigned long long seen = 0;
    for (size_t j = 0; j < board.size(); j++)
        for (size_t i = 0; i < j; i++)
            if ((board[i] + board[j]) % 2 == 0) {
                auto next = board;
                next[i] = (board[i] + board[j]) / 2;
                next.erase(next.begin() + j);
                sort(next.begin(), next.end());
                seen |= 1ull << value(next);
            }
    return memo[board] = __builtin_ctzll(~seen);
}

int main(int, char** v) {
    vector<int> board;
    stringstream in(v[1]);
    for (string number; getline(in, number, ',');) board.push_back(stoi(number));
    printf("%d\n", value(board));
}
