#include <bits/stdc++.h>
using namespace std;

unordered_map<string, int> parts;
int grundy(const string& fragment, int& slot) {
    if (slot >= 0) return slot;
    int seen = 0;
    for (char letter = 'a'; letter <= 'd'; letter++)
        for (const string& longer : {letter + fragment, fragment + letter})
            if (auto it = parts.find(longer); it != parts.end()) seen |= 1 << grundy(longer, it->second);
    return slot = __builtin_ctz(~seen);
}
int main(int, char** v) {
    for (long long i = 1, n = atoi(strchr(v[3], '=') + 1); i <= n; i++) {
        string word;
        for (int k = 0; k < 20; k++) word += 'a' + (i * 2654435761 >> k) % 1009 % 4;
        for (int a = 0; a < 20; a++)
            for (int b = a + 1; b <= 20; b++) parts[word.substr(a, b - a)] = -1;
    }
    int root = -1;
    printf("%d\n", grundy("", root));
}
