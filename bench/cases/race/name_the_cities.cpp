#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
vector<int> by_letter[7];
unordered_map<u64, bool> memo;
bool wins(int letter, u64 named) {
    if (auto it = memo.find(named); it != memo.end()) return it->second;
    for (int city : by_letter[letter])
        if (!(named >> city & 1) && !wins((city * 3 + city / 7) % 7, named | 1ull << city)) return memo[named] = true;
    return memo[named] = false;
}
int main(int, char** v) {
    for (int i = 0, n = atoi(strchr(v[3], '=') + 1); i < n; i++) by_letter[i * 5 % 7].push_back(i);
    puts(wins(0, 0) ? "win" : "lose");
}
