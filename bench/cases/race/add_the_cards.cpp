#include <bits/stdc++.h>
using namespace std;

using Hand = array<int, 5>;
map<Hand, int> ids;
vector<Hand> hands;
void deal(Hand hand, int card, int left) {
    if (card == 4) return hand[4] = left, ids[hand] = hands.size(), hands.push_back(hand);
    for (hand[card] = 0; hand[card] <= left; hand[card]++) deal(hand, card + 1, left - hand[card]);
}
int main(int, char** v) {
    Hand given[2] = {};
    int size = 0;
    for (int i = 0; i < 2; i++)
        for (char* card = strtok(v[i + 1], ","); card; card = strtok(nullptr, ",")) given[i][atoi(card)]++, size += i;
    deal({}, 0, size);
    int n = hands.size();
    vector<vector<int>> into(n * n);
    vector<int> open(n * n), value(n * n), queue;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (hands[j][0] == size) value[i * n + j] = -1, queue.push_back(i * n + j);
            for (int a = 1; a < 5; a++)
                for (int b = 1; b < 5; b++)
                    if (hands[i][a] && hands[j][b]) {
                        Hand hand = hands[i];
                        hand[a]--, hand[(a + b) % 5]++;
                        into[j * n + ids[hand]].push_back(i * n + j), open[i * n + j]++;
                    }
        }
    for (size_t i = 0; i < queue.size(); i++)
        for (int p : into[queue[i]])
            if (!value[p] && (value[queue[i]] < 0 || !--open[p])) value[p] = -value[queue[i]], queue.push_back(p);
    int answer = value[ids[given[0]] * n + ids[given[1]]];
    puts(answer > 0 ? "win" : answer < 0 ? "lose" : "draw");
}
