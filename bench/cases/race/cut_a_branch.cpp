#include <bits/stdc++.h>
using namespace std;

vector<vector<int>> children;
vector<int> g, seen;
void mark(int node, int hanging, int stamp) {
    for (int child : children[node]) hanging ^= g[child];
    seen[hanging] = stamp;
    for (int child : children[node]) mark(child, hanging ^ g[child], stamp);
}
int main(int, char** v) {
    int n = atoi(strchr(v[3], '=') + 1);
    children.resize(n), g.resize(n), seen.assign(4 * n, -1);
    for (int node = 1; node < n; node++) children[max(0, node - 1 - node * node % 3)].push_back(node);
    for (int root = n - 1; root >= 0; root--) {
        mark(root, 0, root);
        while (seen[g[root]] == root) g[root]++;
    }
    printf("%d\n", g[0]);
}
