#include <bits/stdc++.h>
using namespace std;

int n;
unsigned long long needs[64];
unordered_map<unsigned long long, int> memo;

int grundy(unsigned long long todo) {
    auto found = memo.find(todo);
    if (found != memo.end()) return found->second;
    vector<int> ready;
    for (int task = 0; task < n; task++)
        if (todo >> task & 1 && !(needs[task] & todo)) ready.push_back(task);
    unsigned long long seen = 0;
    for (size_t i = 0; i < ready.size(); i++) {
        seen |= 1ULL << grundy(todo ^ 1ULL << ready[i]);
        for (size_t j = i + 1; j < ready.size() && ready[j] - ready[i] <= 3; j++)
            seen |= 1ULL << grundy(todo ^ 1ULL << ready[i] ^ 1ULL << ready[j]);
    }
    return memo[todo] = __builtin_ctzll(~seen);
}

int main(int, char** v) {
    n = atoi(v[1]);
    for (int task = 1; task < n; task++) needs[task] = 1ULL << task / 3 | (task >= 7 ? 1ULL << (task - 7) : 0);
    printf("%d\n", grundy((1ULL << n) - 1));
}
