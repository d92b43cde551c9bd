#include <bits/stdc++.h>
using namespace std;

map<vector<int>, int> memo;
int grundy(vector<int>& shelves) {
    if (auto it = memo.find(shelves); it != memo.end()) return it->second;
    bitset<256> seen;
    for (size_t i = 0; i < shelves.size(); i++)
        for (int count = 1, most = i ? shelves[i] : min(2, shelves[i]); count <= most; count++) {
            shelves[i] -= count;
            if (i) shelves[i - 1] += count;
            seen[grundy(shelves)] = true;
            shelves[i] += count;
            if (i) shelves[i - 1] -= count;
        }
    return memo[shelves] = (~seen)._Find_first();
}
int main(int, char** v) {
    vector<int> shelves;
    for (char* p = strtok(v[1], ","); p; p = strtok(0, ",")) shelves.push_back(atoi(p));
    printf("%d\n", grundy(shelves));
}
