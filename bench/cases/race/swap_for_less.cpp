#include <bits/stdc++.h>
using namespace std;

vector<int> cards;
unordered_map<long long, int> memo;
int grundy(int mine, int yours, int table) {
    long long key = (long long)mine << 20 | yours;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    bitset<128> seen;
    for (size_t i = 0; i < cards.size(); i++)
        if (mine >> i & 1) {
            seen[grundy(yours, mine ^ 1 << i, table | 1 << i)] = 1;
            for (size_t j = 0; j < cards.size(); j++)
                if (table >> j & 1 && cards[j] < cards[i])
                    seen[grundy(yours, mine ^ 1 << i ^ 1 << j, table ^ 1 << i ^ 1 << j)] = 1;
        }
    int g = 0;
    while (seen[g]) g++;
    return memo[key] = g;
}
int main(int, char** v) {
    int masks[3] = {};
    for (int i = 0; i < 3; i++)
        for (char* card = strtok(v[i + 1], ","); card; card = strtok(nullptr, ","))
            masks[i] |= 1 << cards.size(), cards.push_back(atoi(card));
    printf("%d\n", grundy(masks[0], masks[1], masks[2]));
}
