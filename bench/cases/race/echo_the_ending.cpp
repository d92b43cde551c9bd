#include <bits/stdc++.h>
using namespace std;

int main(int, char** v) {
    vector<string> words = {"aaaabcde", "aaaafghi"};
    for (long long i = 0, n = atoi(strchr(v[3], '=') + 1); i < n; i++) {
        string word;
        for (long long number = __int128(i * i) * 2654435761 % 25599999989; word.size() < 8; number /= 20)
            word += 'a' + number % 20;
        words.push_back(word);
    }
    unordered_map<string, int> ids;
    auto id = [&](const string& s) { return ids.emplace(s, ids.size()).first->second; };
    vector<vector<int>> into(2 * words.size() + 1);
    vector<int> open(into.size()), value(into.size()), queue;
    for (auto& word : words) {
        int from = id(word.substr(0, 4));
        into[id(word.substr(4))].push_back(from), open[from]++;
    }
    int root = id(v[1]);
    for (size_t p = 0; p < ids.size(); p++)
        if (!open[p]) value[p] = -1, queue.push_back(p);
    for (size_t i = 0; i < queue.size(); i++)
        for (int q : into[queue[i]])
            if (!value[q] && (value[queue[i]] < 0 || !--open[q])) value[q] = -value[queue[i]], queue.push_back(q);
    puts(value[root] > 0 ? "win" : value[root] < 0 ? "lose" : "draw");
}
