// Bit boards and open addressing. All moves are probed, with their cache misses overlapped, before any is
// searched. Like the rule file, it knows nothing of symmetry or of separate regions.
#include <bits/stdc++.h>
#include <sys/mman.h>
using namespace std;

// A slot is the free cells, and below them whether the position is won and that the slot is in use.
using Slot = uint32_t;
Slot* slots;
int W, bits;
uint32_t not_last_column;
size_t used;

size_t home(uint32_t cells) { return cells * 0x9e3779b97f4a7c15ull >> (64 - bits); }
Slot& find(uint32_t cells) {
    size_t i = home(cells);
    while (slots[i] && slots[i] >> 2 != cells) i = (i + 1) & ((size_t(1) << bits) - 1);
    return slots[i];
}
void grow() {
    Slot *old = slots, *end = old ? old + (size_t(1) << bits) : old;
    bits = old ? bits + 1 : 19;
    slots = (Slot*)aligned_alloc(2 << 20, sizeof(Slot) << bits);
    madvise(slots, sizeof(Slot) << bits, MADV_HUGEPAGE);
    memset(slots, 0, sizeof(Slot) << bits);
    for (Slot* slot = old; slot != end; slot++)
        if (*slot) find(*slot >> 2) = *slot;
    free(old);
}
bool wins(uint32_t cells) {
    uint32_t options[64];
    int count = 0, unknown = 0;
    auto add = [&](uint32_t spots, uint32_t domino) {
        for (; spots; spots &= spots - 1) {
            options[count] = cells ^ (spots & -spots) * domino;
            __builtin_prefetch(slots + home(options[count++]));
        }
    };
    add(cells & cells >> W, 1 | 1 << W);
    add(cells & cells >> 1 & not_last_column, 3);
    bool won = false;
    for (int i = 0; i < count && !won; i++) {
        Slot slot = find(options[i]);
        if (!slot) options[unknown++] = options[i];
        won = (slot & 3) == 1;
    }
    // No option reaches another, so one that is unknown now stays so until its turn.
    for (int i = 0; i < unknown && !won; i++) won = !wins(options[i]);
    if (++used * 2 > size_t(1) << bits) grow();
    find(cells) = cells << 2 | won << 1 | 1;
    return won;
}
int main(int, char** v) {
    int H = atoi(v[1]);
    W = atoi(v[2]);
    if (H * W > 30) return fputs("at most 30 cells\n", stderr), 1;
    for (int r = 0; r < H; r++) not_last_column |= ((1u << (W - 1)) - 1) << r * W;
    grow();
    puts(wins((1u << H * W) - 1) ? "win" : "lose");
}
