//! The statement, the theorem and the complexity of each contest game.

use grundy_contest::Contest;
use grundy_core::Value;

use crate::phrases::Phrase;

pub(crate) struct Notes {
    pub(crate) title: Phrase,
    pub(crate) players: [&'static str; 2],
    pub(crate) statement: &'static [Phrase],
    pub(crate) theorem: Phrase,
    pub(crate) proof: &'static [Phrase],
    /// What follows from the theorem, or what it leaves open.
    pub(crate) remark: Phrase,
    pub(crate) complexity: Phrase,
    /// An input that has choices, and is small enough to draw.
    pub(crate) example: fn() -> Value,
}

pub(crate) fn notes(game: Contest) -> &'static Notes {
    match game {
        Contest::XorDuel => &XOR_DUEL,
        Contest::ThanosNim => &THANOS_NIM,
        Contest::GameOfStones => &GAME_OF_STONES,
        Contest::IndustrialNim => &INDUSTRIAL_NIM,
        Contest::GameOfParity => &GAME_OF_PARITY,
        Contest::GameWithPowers => &GAME_WITH_POWERS,
    }
}

const XOR_DUEL: Notes = Notes {
    title: ["Xor Duel", "左右脑互搏"],
    players: ["Left", "Right"],
    statement: &[
        [
            "There are $n$ positive integers. A move removes one that is greater than the xor of all the others, so \
             a lone number can always go. A player with no move loses.",
            "有 $n$ 个正整数。每次操作取走一个数，它必须严格大于其余所有数的异或和；只剩一个数时总可以取走。无法操作的一方输。",
        ],
        [
            "Source: HDU 2026 spring league, round 4, problem 1004.",
            "来源：HDU 2026 春季联赛第 4 场，1004 题。",
        ],
    ],
    theorem: [
        "Let $X$ be the xor of all the numbers. A number can go exactly when it has the highest bit of $X$, and play \
         ends exactly when $X = 0$. If no odd count of the numbers has xor 0, then Left wins exactly when $n$ is odd.",
        "记所有数的异或和为 $X$。一个数能被取走，当且仅当它含有 $X$ 的最高位；游戏结束当且仅当 $X = 0$。\
         若不存在大小为奇数、异或和为 0 的子集，则 Left 获胜当且仅当 $n$ 是奇数。",
    ],
    proof: &[
        [
            "Without $x$ the xor is $X ⊕ x$, which differs from $x$ in just the bits of $X$. The highest of those \
             decides which is greater, so $x > X ⊕ x$ exactly when $x$ has that bit. If $X = 0$ the two are equal, and \
             nothing can go. Otherwise an odd count of the numbers has the bit, so at least one can go.",
            "去掉 $x$ 后，其余数的异或和是 $X ⊕ x$，它与 $x$ 恰好在 $X$ 为 1 的那些位上不同。大小由其中最高的一位决定，\
             所以 $x > X ⊕ x$ 当且仅当 $x$ 含有这一位。若 $X = 0$，两者相等，没有数能取走；否则含有这一位的数有奇数个，至少有一个能取走。",
        ],
        [
            "So every game stops at a subset with xor 0, perhaps the empty one. If all such subsets are of even size, \
             the number of moves has the parity of $n$ however the players choose, and Left moves last exactly when it is odd.",
            "因此每局都停在一个异或和为 0 的子集（可以是空集）上。若这样的子集大小都是偶数，那么无论双方怎么走，\
             总步数都与 $n$ 同奇偶，而 Left 走最后一步当且仅当总步数是奇数。",
        ],
    ],
    remark: [
        "Where an odd subset has xor 0, the choices can matter, and we know of no formula: the positions are searched.",
        "存在异或和为 0 的奇数大小子集时，双方的选择可能影响胜负；我们不知道通用的公式，只能搜索。",
    ],
    complexity: [
        "A position is a subset of the $n$ numbers, so a bit mask can index the table: $O(n · 2^n)$ time and $O(2^n)$ \
         memory at worst. For numbers of $b$ bits, Gaussian elimination tests the theorem’s condition in $O(nb)$ steps.",
        "局面是这 $n$ 个数的子集，可以用状态压缩作下标：最坏时间 $O(n · 2^n)$，空间 $O(2^n)$。\
         对于 $b$ 位的数，用线性基可以在 $O(nb)$ 时间内判断定理的条件。",
    ],
    example: || Value::tuple([1, 3, 5, 7, 10, 11]),
};

const THANOS_NIM: Notes = Notes {
    title: ["Thanos Nim", "Thanos Nim"],
    players: ["Alice", "Bob"],
    statement: &[
        [
            "There are $n$ piles of stones, and $n$ is even. A move takes at least one stone from each of exactly \
             $n/2$ piles. A player with no move loses.",
            "有 $n$ 堆石子，$n$ 是偶数。每次操作恰好选 $n/2$ 堆，从每堆中各取走至少一颗。无法操作的一方输。",
        ],
        ["Source: Codeforces 1147C.", "来源：Codeforces 1147C。"],
    ],
    theorem: [
        "The player to move loses exactly when more than half of the piles are of the least size.",
        "行动方必败，当且仅当超过一半的堆都是最小堆。",
    ],
    proof: &[
        [
            "Call such a position crowded. A position with no move is crowded, since more than half of its piles are empty.",
            "称这样的局面为“拥挤”的。无法操作时，超过一半的堆是空的，所以终局是拥挤的。",
        ],
        [
            "A move from a crowded position must cut one of the least piles. That makes a new least size, which only \
             the $n/2$ cut piles can have, so the new position is not crowded.",
            "从拥挤的局面出发，任何操作都会动到某个最小堆，从而产生新的最小值；只有被动过的 $n/2$ 堆可能取到它，所以新局面不拥挤。",
        ],
        [
            "In any other position at least $n/2$ piles are above the least size. Cutting $n/2$ of them down to it \
             makes a crowded position. So that player can always hand back a crowded position, and moves last.",
            "在不拥挤的局面中，至少有 $n/2$ 堆大于最小值，把其中 $n/2$ 堆减到最小值，就得到拥挤的局面。\
             于是这一方总能把拥挤的局面还给对手，并走出最后一步。",
        ],
    ],
    remark: [
        "The strategy is in the proof: level half of the piles down to the least.",
        "证明同时给出了策略：把一半的堆削平到最小值。",
    ],
    complexity: [
        "By the theorem, one pass finds the least pile and counts its equals: $O(n)$ time and $O(1)$ memory.",
        "由定理，只需扫描一遍，求出最小值及其个数：时间 $O(n)$，空间 $O(1)$。",
    ],
    example: || Value::tuple([1, 1, 2, 3]),
};

const GAME_OF_STONES: Notes = Notes {
    title: ["Game of Stones", "Game of Stones"],
    players: ["Sam", "Jon"],
    statement: &[
        [
            "There are $n$ piles of stones. A move takes some stones from one pile, but no amount may be taken twice \
             from the same pile. A player with no move loses. A pile is written as its size and the amounts that are \
             barred from it.",
            "有 $n$ 堆石子。每次操作从一堆中取走若干颗，但同一堆不能两次取走相同的数量。无法操作的一方输。\
             下文把一堆写成“剩余石子数”和“已不能再取的数量”。",
        ],
        ["Source: Codeforces 768E.", "来源：Codeforces 768E。"],
    ],
    theorem: [
        "The first player wins exactly when the xor of the piles’ Grundy values is not 0. A fresh pile of $s$ stones \
         has a value of at most $k$, the largest number with $k(k+1)/2 ≤ s$.",
        "先手获胜，当且仅当各堆 SG 值的异或和不为 0。一堆未动过的 $s$ 颗石子，SG 值不超过满足 $k(k+1)/2 ≤ s$ 的最大整数 $k$。",
    ],
    proof: &[
        [
            "A move changes one pile and bars an amount in that pile alone. So the piles are independent games, and \
             the Sprague–Grundy theorem applies.",
            "每次操作只改变一堆，禁用的数量也只对这一堆有效，所以各堆是独立的子游戏，可以应用 Sprague–Grundy 定理。",
        ],
        [
            "A position of value $g > 0$ has a move to one of value $g − 1$, so it allows $g$ moves in a row. Those take \
             $g$ different amounts, at least $1 + 2 + … + g$ stones in all. Hence $g(g+1)/2 ≤ s$.",
            "SG 值为 $g > 0$ 的局面总能走到 SG 值为 $g − 1$ 的局面，所以能连续走 $g$ 步。这 $g$ 步取走的数量各不相同，\
             总共至少 $1 + 2 + … + g$ 颗，故 $g(g+1)/2 ≤ s$。",
        ],
    ],
    remark: [
        "The value is exactly $k$ for every pile that the contest allows, up to 60 stones. That is shown by searching \
         those piles, and is not proved here for larger ones. The formula does not hold for a pile that has been played in.",
        "对题目范围内的每一堆（不超过 60 颗），SG 值恰好等于 $k$。这是逐一搜索验证的，对更大的堆本文没有证明。已经动过的堆不适用这个公式。",
    ],
    complexity: [
        "With the formula, each pile costs one integer square root: $O(n)$ time and $O(1)$ memory.",
        "利用公式，每堆只需一次整数开方：时间 $O(n)$，空间 $O(1)$。",
    ],
    example: || Value::tuple([1, 3]),
};

const INDUSTRIAL_NIM: Notes = Notes {
    title: ["Industrial Nim", "Industrial Nim"],
    players: ["Tolik", "Bolik"],
    statement: &[
        [
            "There are $n$ quarries. The quarry $(x, m)$ holds $m$ piles, of $x, x + 1, …, x + m − 1$ stones. A move \
             takes any number of stones from one pile. A player with no move loses.",
            "有 $n$ 个采石场，采石场 $(x, m)$ 有 $m$ 堆石子，分别有 $x, x + 1, …, x + m − 1$ 颗。\
             每次操作从一堆中取走任意正数颗。无法操作的一方输。",
        ],
        ["Source: Codeforces 15C.", "来源：Codeforces 15C。"],
    ],
    theorem: [
        "The first player wins exactly when the xor of all the piles is not 0. A quarry adds $F(x + m) ⊕ F(x)$ to that \
         xor, where $F(t)$ is $0$, $t − 1$, $1$ or $t$ as $t$ leaves 0, 1, 2 or 3 on division by 4.",
        "先手获胜，当且仅当所有堆的异或和不为 0。一个采石场的贡献是 $F(x + m) ⊕ F(x)$，其中当 $t$ 除以 4 余 0、1、2、3 时，\
         $F(t)$ 依次为 $0$、$t − 1$、$1$、$t$。",
    ],
    proof: &[
        [
            "Let $X$ be the xor of the piles. It is 0 at the end, and every move changes it. If $X ≠ 0$, some pile $p$ has \
             its highest bit; then $p ⊕ X < p$, and cutting $p$ down to $p ⊕ X$ makes the xor 0. So the losing positions \
             are those with $X = 0$.",
            "记所有堆的异或和为 $X$。终局时 $X = 0$，且每次操作都会改变 $X$。若 $X ≠ 0$，必有一堆 $p$ 含有 $X$ 的最高位，\
             于是 $p ⊕ X < p$，把这堆取到 $p ⊕ X$ 就使异或和变为 0。所以必败态恰是 $X = 0$ 的局面。",
        ],
        [
            "The numbers $2j$ and $2j + 1$ have xor 1, so each block of four from 0 has xor 0. The xor of all numbers \
             below $t$ is therefore that of the last, unfinished block, which is $F(t)$. The piles of a quarry are the \
             numbers below $x + m$ without those below $x$.",
            "$2j$ 与 $2j + 1$ 的异或为 1，所以从 0 起每四个数的异或和为 0。小于 $t$ 的所有数的异或和只取决于最后不满四个的一段，\
             正是 $F(t)$。一个采石场的各堆，就是小于 $x + m$ 的数去掉小于 $x$ 的数。",
        ],
    ],
    remark: [
        "The strategy is that of Nim: always leave an xor of 0.",
        "策略与 Nim 相同：每次都把异或和为 0 的局面留给对手。",
    ],
    complexity: [
        "By the theorem, a quarry of any size takes constant time: $O(n)$ time and $O(1)$ memory.",
        "由定理，无论采石场多大都只需常数时间：总时间 $O(n)$，空间 $O(1)$。",
    ],
    example: || Value::tuple([Value::tuple([2, 2])]),
};

const GAME_OF_PARITY: Notes = Notes {
    title: ["The Game of Parity", "The Game of Parity"],
    players: ["Stannis", "Daenerys"],
    statement: &[
        [
            "There are $n$ boxes of balls. The players discard one box a turn until $k$ are left. The first player wins \
             if those hold an odd number of balls, and the second otherwise. A position is written as the boxes, $k$, \
             and whether the first player is to move.",
            "有 $n$ 个装着球的盒子，双方轮流丢掉一个，直到剩下 $k$ 个。若剩下的球数为奇数则先手胜，否则后手胜。\
             下文把局面写成：各盒的球数、$k$、是否轮到先手。",
        ],
        ["Source: Codeforces 549C.", "来源：Codeforces 549C。"],
    ],
    theorem: [
        "Let there be $t = n − k > 0$ turns. The player who moves last wins, unless there is a kind of box, odd or even, \
         that has at most $⌊t/2⌋$ boxes and whose loss favours the other player. Losing all odd boxes favours the second \
         player; losing all even ones favours the first if $k$ is odd, and else the second.",
        "设共有 $t = n − k > 0$ 个回合。走最后一步的一方获胜，除非某一类盒子（奇或偶）不超过 $⌊t/2⌋$ 个，且丢光它们对另一方有利。\
         丢光奇数盒对后手有利；丢光偶数盒时，$k$ 为奇数则对先手有利，否则对后手有利。",
    ],
    proof: &[
        [
            "If both kinds are there at the last turn, its player picks the parity and wins. So the other player, who \
             has $⌊t/2⌋$ turns, needs a kind to run out before then, and with a favourable result. If such a kind has at \
             most $⌊t/2⌋$ boxes, that player discards them all.",
            "若最后一回合两类盒子都还在，行动方就能任选奇偶而获胜。所以另一方必须在此之前让某一类耗尽，且结果对自己有利。\
             另一方共有 $⌊t/2⌋$ 个回合；若这样的一类不超过 $⌊t/2⌋$ 个，把它们全部丢掉即可。",
        ],
        [
            "Otherwise the last mover keeps each dangerous kind above the number $m$ of turns that the opponent has \
             left. With one such kind, it is enough to discard the other kind while it lasts. Both are dangerous only \
             for the first player with $k$ even. At that player’s turn there are $k + 2m + 1 > 2(m + 1)$ boxes, so one \
             kind has a box to spare.",
            "否则，走最后一步的一方只要让每个对自己不利的类别始终多于对手剩余的回合数 $m$。若只有一类不利，尽量丢另一类即可。\
             两类都不利只会发生在先手走最后一步且 $k$ 为偶数时；轮到先手时共有 $k + 2m + 1 > 2(m + 1)$ 个盒子，总有一类有富余。",
        ],
    ],
    remark: [
        "If $n = k$ nobody moves, and the balls are counted as they are.",
        "若 $n = k$，无人行动，直接数球即可。",
    ],
    complexity: [
        "By the theorem, one pass counts the odd boxes: $O(n)$ time and $O(1)$ memory.",
        "由定理，只需扫描一遍，数出奇数盒的个数：时间 $O(n)$，空间 $O(1)$。",
    ],
    example: || Value::tuple([Value::tuple([1, 1, 2, 2]), Value::Int(1)]),
};

const GAME_WITH_POWERS: Notes = Notes {
    title: ["Game with Powers", "Game with Powers"],
    players: ["Vasya", "Petya"],
    statement: &[
        [
            "The numbers from 1 to $n$ are on the table. A move picks one, $x$, and removes it with all its powers \
             $x^2, x^3, …$ that are still there. A player with no move loses.",
            "桌上有 1 到 $n$ 这些数。每次操作选一个还在的数 $x$，把它和它的各次幂 $x^2, x^3, …$ 一起去掉。无法操作的一方输。",
        ],
        ["Source: Codeforces 317D.", "来源：Codeforces 317D。"],
    ],
    theorem: [
        "Let $c(k)$ be the Grundy value of the game on $1, …, k$ in which a pick removes its multiples. For each $b ≥ 2$ \
         that is no perfect power, let $k$ be the number of its powers up to $n$. The game’s value is the xor of 1 and \
         of all those $c(k)$, and the first player wins exactly when it is not 0.",
        "考虑在 $1, …, k$ 上“选一个数并去掉它的所有倍数”的游戏，记其 SG 值为 $c(k)$。对每个不是完全幂的 $b ≥ 2$，\
         设它不超过 $n$ 的幂有 $k$ 个。整个游戏的 SG 值是 1 与所有这些 $c(k)$ 的异或和；先手获胜当且仅当它不为 0。",
    ],
    proof: &[
        [
            "Every number above 1 is $b^e$ for exactly one $b$ that is no perfect power, and its powers have the same \
             $b$. So a move stays within one chain $b, b^2, …, b^k$, and the chains are independent games. The number 1 \
             is a game of a single move, whose value is 1.",
            "每个大于 1 的数都能唯一地写成 $b^e$，其中 $b$ 不是完全幂，而它的各次幂有相同的 $b$。所以一次操作只影响一条链 \
             $b, b^2, …, b^k$，各条链是独立的子游戏。数 1 单独是一个只能走一步的游戏，SG 值为 1。",
        ],
        [
            "Picking $b^e$ removes $b^f$ exactly when $e$ divides $f$, so on the exponents a chain is the game of \
             multiples, whatever $b$ is. The Sprague–Grundy theorem does the rest.",
            "选 $b^e$ 会去掉 $b^f$，当且仅当 $e$ 整除 $f$。所以只看指数，一条链就是上述倍数游戏，与 $b$ 无关。再由 Sprague–Grundy 定理即得结论。",
        ],
    ],
    remark: [
        "A base above the square root of $n$ has a chain of length 1, so those need only be counted.",
        "大于 $n$ 的平方根的底数，链长都是 1，只需统计个数。",
    ],
    complexity: [
        "Listing the bases takes $O(n^{1/2})$ steps. No chain is longer than $log n$ to base 2, and each $c(k)$ is found \
         once, by a memoised search over sets of exponents.",
        "枚举底数需要 $O(n^{1/2})$ 步。链长不超过 $log n$（以 2 为底），每个 $c(k)$ 只需在指数集合上做一次记忆化搜索。",
    ],
    example: || Value::Int(4),
};
