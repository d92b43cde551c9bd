//! Compiled code against the interpreter, position by position.

mod objects;
mod records;

use std::collections::BTreeSet;

use fastrand::Rng;
use grundy_core::{Error, Game, Key, Limits, Moves, Result, Side, Study, Value, WideKey, Width};
use grundy_keys::Scheme;

use super::{Compiler, Expander};
use crate::game::RuleGame;
use crate::{Options, RuleFile, Rules, Source};

const HEAD: &str = "\
from bisect import *
from collections import *
from copy import copy, deepcopy
from functools import *
from heapq import *
from itertools import *
import math, operator
from math import ceil, comb, floor, gcd, isqrt, lcm, log, prod, sqrt
from operator import add, xor
from grundy import *
PRIMES = [2, 3, 5, 7, 11]
SQUARES = [n * n for n in range(100)]
GRID = ((1, 2), (3,), ())
NAMES = {0: 'zero', 1: 'one', 2: (2, 2)}
NEXT = {2: [0, 1], 0: [], 1: [2]}
STEPS = {'x': (0, 1), '1': (1, 0), '': (2, 2)}
CELLS = {(r, c): r - c for r in (3, 1) for c in range(4)}
FIELD = [''.join('01x'[(r * r + c) % 3] for c in range(12)) for r in range(10)]
BOARD = [[(r * c % 5, line[c]) for c in range(12)] for r, line in enumerate(FIELD)]
PARTS = {line[i:j] for line in FIELD for j in range(6) for i in range(j)}
ODD = {n * n - 9 for n in range(40)}
WALLS = {(r, c) for r in range(-2, 20) for c in range(12) if (r * r + c) % 3 == 0}
FAR = {n * n: n for n in range(-3, 30)}
SCROLL = ''.join('01x'[n * n * n // 7 % 3] for n in range(200))
WIDE = 2 ** 70 + 5
SETTINGS = {'steps': [1, 2], 'name': 'x', 'limit': None}
COSTS = [Counter(line[: 1 + r]) for r, line in enumerate(FIELD)]
TOLLS = {u: {(u * v + 1) % 7: u + v for v in range(u % 4)} for u in range(12)}
PARENTS = [None] + [n // 2 for n in range(11)]
DISTANCES = [n * n % 5 or math.inf for n in range(12)]
ROADS, LINKS, TALLY = defaultdict(list), defaultdict(set), defaultdict(int)
for u in 1, 2, 2, 5:
    ROADS[u].append((u + len(ROADS[u]), 7))
    LINKS[u].add(u + len(ROADS))
    TALLY[u] += 3
SEEN = []
MEMO = {}
def down(n):
    return [[]] if n <= 0 else [[n] + rest for rest in down(n - 1) + down(n - 2)]
def share(parts, n):
    return n // parts
HALF = partial(share, 2)
SHARES = partial(partial(share, n=40), parts=3)
@cache
def cached(n):
    return list(range(n % 5))
@lru_cache(maxsize=None)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
@cache
def halves(row, n):
    found = set()
    for x in row:
        found.add((x + n) // 2)
    return found
@cache
def spans(first, second):
    return [first * k + second for k in range(second % 4)]
def shifter(by):
    return lambda n: n + by
SHIFTED = shifter(1), shifter(20)
def takers(takes):
    def taker(most):
        def take(n):
            return [n - k for k in takes if k <= most]
        return take
    return taker
TAKER = takers([1, 3, 4])(3)
def counter():
    count = 0
    def add(more):
        nonlocal count
        count += more
        return count
    return add
COUNTER = counter()
def summer(base):
    def total(n):
        return base if n <= 0 else n + total(n - 1)
    return total
SUMMER = summer(1), summer(100)
";

/// A way to draw the parameters `a, b, t, s, m`: two integers, a tuple, a string and a set.
type Draw = fn(&mut Rng) -> [Value; 5];

fn drawn(random: &mut Rng, most: i64, lengths: [usize; 2]) -> [Value; 5] {
    let [tuple, text] = [(); 2].map(|()| random.usize(lengths[0]..=lengths[1]));
    [
        random.i64(-2..=most).into(),
        random.i64(0..=5).into(),
        Value::tuple((0..tuple).map(|_| random.i64(0..=most.min(1 << 20)))),
        String::from_iter((0..text).map(|_| ['0', '1', 'x'][random.usize(..3)])).as_str().into(),
        Value::set((0..random.u32(..6)).map(|_| random.i64(0..12))),
    ]
}

/// Rows in registers, short sequences, and integers that overflow.
const DRAWS: [Draw; 3] = [
    |random| drawn(random, 6, [4, 4]),
    |random| drawn(random, 6, [0, 6]),
    |random| {
        let most = i64::MAX >> random.u32(..63);
        drawn(random, most, [0, 15])
    },
];

fn spelled<K: Width>(
    game: &mut RuleGame,
    expand: impl FnOnce(&mut RuleGame, &mut Moves<K>) -> Result<()>,
) -> Result<BTreeSet<String>> {
    let (mut moves, mut spelled) = (Moves::default(), BTreeSet::new());
    expand(game, &mut moves)?;
    moves.try_for_each(|step| {
        let grundy_core::Step::Turn { parts, .. } = step else { panic!("{step:?} is not a plain move") };
        let mut parts = Vec::from_iter(parts.iter().map(|&key| game.codec.layout.value(key).to_string()));
        parts.sort();
        spelled.insert(parts.join(" + "));
        Ok::<_, Error>(())
    })?;
    Ok(spelled)
}

/// The moves as they are interpreted and as they are compiled, unless the keys had to be laid out afresh.
fn both_ways<K: Width>(
    game: &mut RuleGame,
    position: &Value,
    tries_errors: bool,
) -> Option<[Result<BTreeSet<String>>; 2]>
where
    dyn Compiler: Expander<K>,
{
    let key: K = game.keys_of(std::slice::from_ref(position)).ok()?[0];
    let interpreted = spelled(game, |game, moves| game.interpret(key, Side::Left, moves));
    match interpreted {
        Err(Error::Repacked) => None,
        Err(_) if !tries_errors => Some([interpreted.clone(), interpreted]),
        _ => Some([interpreted, spelled(game, |game, moves| game.expand(key, Side::Left, moves))]),
    }
}

/// Holds the two against each other, and gives the report on the code.
fn agree(text: &str, positions: &[Value], without: &str, tries_errors: bool) -> String {
    let options = Options {
        optimisations: format!("assumptions,audit,{without}").parse().unwrap(),
        ..Options::default()
    };
    let file = RuleFile::load(&Source::new("test.py", text), &[], Limits::default());
    let mut game = RuleGame::new(file.unwrap_or_else(|error| panic!("{error}")), &options, Limits::default());
    game.widen_for_roots(positions.iter());
    for position in positions.iter().cycle().take(2 * positions.len()) {
        loop {
            let both = match game.codec.layout.scheme {
                Scheme::TwoWords => both_ways::<WideKey>(&mut game, position, tries_errors),
                _ => both_ways::<Key>(&mut game, position, tries_errors),
            };
            let Some([interpreted, compiled]) = both else { continue };
            assert_eq!(
                compiled,
                interpreted,
                "at {position} without {without} in\n{}",
                text.trim_start_matches(HEAD)
            );
            break;
        }
    }
    std::fmt::from_fn(|f| game.compiler.describe(f, &game.file)).to_string()
}

fn is_compiled(report: &str) -> bool {
    report.contains("compiled to machine code")
}

/// Whether the code came to need no run time.
fn is_whole(report: &str) -> bool {
    is_compiled(report)
        && !report.contains("an operation is done by the interpreter")
        && !report.contains(": interpreted")
}

/// A game whose one move keeps what `body` returns.
fn keeping(body: &str) -> String {
    let body = body.replace('\n', "\n    ");
    format!(
        "{HEAD}def f(a, b, t, s, m):\n    {body}\ndef moves(a, b, t, s, m, kept):\n    if kept is None:\n        yield a, b, t, s, m, (f(a, b, t, s, m),)\n"
    )
}

fn positions(draw: Draw, seed: u64, kept: &[Value]) -> Vec<Value> {
    let mut random = Rng::with_seed(seed);
    (0..25).map(|_| Value::tuple(draw(&mut random).into_iter().chain(kept.to_vec()))).collect()
}

/// The paragraphs of `fixture`, each a body. One of a single expression stands for its `return`.
fn bodies(fixture: &str) -> impl Iterator<Item = String> {
    fixture.split("\n\n").filter(|body| !body.starts_with('#')).flat_map(|body| {
        if body.contains("return") || body.contains("yield") {
            return vec![body.to_owned()];
        }
        body.lines().map(|line| format!("return {line}")).collect()
    })
}

/// Runs each body on each kind of position, and lists those that needed the run time on small ones.
fn slow_among(fixture: &str, game: fn(&str) -> String, kept: &[Value]) -> Vec<String> {
    let is_slow = |(seed, body): &(u64, String)| {
        let without = ["warm-up", "warm-up,unroll,rays"][*seed as usize % 2];
        let is_fast = [0, 1].map(|draw| {
            is_whole(&agree(&game(body), &positions(DRAWS[draw], *seed, kept), "warm-up", false))
        });
        let mixed = [1, 2].map(|draw| positions(DRAWS[draw], *seed, kept)).concat();
        agree(&game(body), &mixed, without, true);
        is_fast.contains(&false)
    };
    (0..).zip(bodies(fixture)).filter(is_slow).map(|(_, body)| body).collect()
}

#[test]
fn the_usual_idioms_are_compiled_whole_and_mean_the_same() {
    assert_eq!(slow_among(include_str!("tests/compiled.txt"), keeping, &[Value::None]), [""; 0]);
}

#[test]
fn recursion_and_changing_structures_are_compiled_whole_and_mean_the_same() {
    assert_eq!(slow_among(include_str!("tests/structures.txt"), keeping, &[Value::None]), [""; 0]);
}

#[test]
fn hooks_of_every_form_are_compiled_whole_with_rays() {
    let (helpers, hooks) = include_str!("tests/hooks.txt").split_once("\n\n").unwrap();
    let pairs = Vec::from_iter((0..40).map(|at| Value::tuple([at * 7 % 41, at * 11 % 37])));
    for hook in hooks.split("\n\n") {
        let text = format!("{HEAD}{helpers}\n{hook}\n");
        let mut file = RuleFile::load(&Source::new("test.py", &text), &[], Limits::default()).unwrap();
        let mut start =
            |pair: &Value| file.start(&file.input(pair.clone()).unwrap()).unwrap().parts[0].clone();
        let report = agree(&text, &Vec::from_iter(pairs.iter().map(&mut start)), "warm-up", true);
        let is_fast = is_whole(&report) && report.contains("is a ray") && !report.contains("went to the");
        assert!(is_fast, "{hook}\n{report}");
    }
    // Most of these moves are errors, as they would reset `b`.
    assert!(is_compiled(&agree("def moves(a, b=0):\n    yield a // 2\n", &pairs, "warm-up", true)));
}

#[test]
fn expected_errors_and_closures_are_compiled_whole_and_mean_the_same() {
    assert_eq!(slow_among(include_str!("tests/exceptions.txt"), keeping, &[Value::None]), [""; 0]);
    let report = |body: &str| {
        let game = format!(
            "{HEAD}def moves(a, b, t, s, m):\n    try:\n        {body}\n    except IndexError:\n        pass\n"
        );
        agree(&game, &positions(DRAWS[1], 0, &[]), "warm-up", true)
    };
    for body in [
        "return [(a, i, t[: t[i]], s, m) for i in range(b)]",
        "for i in range(b): yield a, i, t[: t[i]], s, m",
    ] {
        let report = report(body);
        assert!(is_whole(&report) && !report.contains("went to the interpreter"), "{report}");
    }
}

#[test]
fn rarer_idioms_mean_the_same_through_the_run_time() {
    assert!(!slow_among(include_str!("tests/hosted.txt"), keeping, &[Value::None]).is_empty());
}

#[test]
fn moves_are_packed_as_the_interpreter_packs_them() {
    let game = |body: &str| {
        format!(
            "{HEAD}def moves(a, b, t, s, m):\n    if a > 300:\n        return\n    {}\n",
            body.replace('\n', "\n    ")
        )
    };
    assert_eq!(slow_among(include_str!("tests/moves.txt"), game, &[]), [""; 0]);
}

#[test]
fn sets_of_cells_are_masks() {
    let game = |body: &str| {
        format!(
            "{HEAD}BLOCK = frozenset([(0, 0), (1, 1)])\ndef moves(free):\n    for r, c in free:\n        {body}\n"
        )
    };
    let mut random = Rng::with_seed(0);
    let mut cell = || Value::tuple([random.i64(0..4), random.i64(0..3)]);
    let boards: Vec<Value> = (0..40).map(|count| Value::set((0..count % 9).map(|_| cell()))).collect();
    for body in [
        "yield free - {(r, c), (r - 1, c), (r, c + 1)}",
        "if (r + 1, c - 1) in free or BLOCK <= free or {(r, 0)} < free: yield free ^ {(r, 0)} | BLOCK",
        "yield {(3 - a, b) for a, b in free if a != r} & free",
        "yield frozenset(sorted(free)[:c]) if free != {(r, c)} else free - BLOCK",
        "rest = set(free); rest.discard((r, c)); yield rest",
    ] {
        assert!(is_whole(&agree(&game(body), &boards, "warm-up", true)), "{body}");
    }
    assert!(is_compiled(&agree(&game("yield free | {(c, r), r}"), &boards, "warm-up", true)));
    assert!(is_compiled(&agree(
        &game("yield {cell for cell in free if len(str(free)) > r + 20}"),
        &boards,
        "warm-up",
        true
    )));
}

#[test]
fn sets_of_a_few_like_things_are_masks_over_a_roster() {
    let tag = grundy_core::Record::tag("Card", ["rank", "suit"]);
    let things: [(&str, &dyn Fn(i64) -> Value); 6] = [
        ("(i % 4, 'ab' * (i // 4))", &|i| {
            Value::tuple([(i % 4).into(), Value::from(&*"ab".repeat(i as usize / 4))])
        }),
        ("tuple(range(i % 3, i + 1))", &|i| Value::tuple(i % 3..=i)),
        ("(i * 40, i % 3 - 1, i % 2)", &|i| Value::tuple([i * 40, i % 3 - 1, i % 2])),
        ("i * i * 9 - 20", &|i| (i * i * 9 - 20).into()),
        ("str(100 + 7 * i)", &|i| (100 + 7 * i).to_string().as_str().into()),
        ("Card(i // 2, 'SH'[i % 2])", &|i| {
            Value::tuple([tag.as_str().into(), (i / 2).into(), Value::from(["S", "H"][i as usize % 2])])
        }),
    ];
    for (seed, (thing, value)) in (0..).zip(things) {
        let mut random = Rng::with_seed(seed);
        let mut hand = |most| Value::set((0..random.usize(..most)).map(|_| value(random.i64(0..12))));
        let mut positions: Vec<Value> = (0..20).map(|_| Value::tuple([hand(12), hand(9)])).collect();
        positions.push(Value::tuple([(); 2].map(|()| Value::set((0..12).map(value)))));
        let game = |body: &str| {
            format!(
                "{HEAD}Card = namedtuple('Card', 'rank suit')\ndef thing(i):\n    return {thing}\n\
                 def moves(mine, yours):\n    for i, x in enumerate(sorted(mine)):\n        {body}\n"
            )
        };
        let mut codec = grundy_keys::Codec::new(2, grundy_keys::KeyOptions::default());
        positions.iter().for_each(|position| codec.absorb(position));
        codec.repack();
        assert!(codec.to_string().contains("as masks over 12 members, in 24 bits"), "{codec}");
        for body in [
            "yield yours, mine - {x}",
            "if x not in yours and {x} < mine: yield mine ^ yours, yours | {x}",
            "yield {y for y in mine if y > x} & yours, frozenset(sorted(yours)[:i])",
            "rest = set(mine); rest.remove(x); yield rest, {x}",
        ] {
            assert!(is_whole(&agree(&game(body), &positions, "warm-up", true)), "{thing}: {body}");
        }
        for body in [
            "if thing(i + 5) in yours: yield mine - {thing(i + 9), thing(3)}, yours",
            "yield mine, {thing(i + len(yours))}",
            "yield {y for y in mine if len(str(sorted(yours))) % 3}, yours | {(x, i)}",
        ] {
            agree(&game(body), &positions, "warm-up", true);
        }
    }
}

#[test]
fn a_deep_copy_of_a_board_is_compiled_unless_rows_may_be_one() {
    let mut random = Rng::with_seed(0);
    let mut row = || Value::tuple([(); 3].map(|()| random.i64(0..3)));
    let boards: Vec<Value> = (0..30).map(|_| Value::tuple([(); 3].map(|()| row()))).collect();
    let report = |before: &str, copied: &str| {
        let game = format!(
            "{HEAD}def moves(board: list[list[int]]):\n    for i in range(3):\n        {before}\n        \
             new = deepcopy({copied})\n        new[i][1] = 2\n        yield new\n"
        );
        agree(&game, &boards, "warm-up", true)
    };
    assert!(is_whole(&report("pass", "board")) && is_whole(&report("board[i][0] = i", "board")));
    assert!(
        !is_whole(&report("pass", "[board[0]] * 3")) && !is_whole(&report("board[1] = board[0]", "board"))
    );
}

/// A tree whose nodes are tuples, with `leaf` below the last.
fn random_tree(random: &mut Rng, depth: u32, leaf: fn(&mut Rng) -> Value) -> Value {
    match depth {
        0 => leaf(random),
        _ => Value::tuple((0..random.u32(1..3)).map(|_| {
            let depth = random.u32(depth / 2..depth);
            random_tree(random, depth, leaf)
        })),
    }
}

#[test]
fn trees_are_taken_apart_and_numbered_by_the_code() {
    let bare: fn(&mut Rng) -> Value = |_| Value::tuple([0; 0]);
    let labelled: fn(&mut Rng) -> Value =
        |random| [Value::None, 3.into(), 0.into(), "x".into()][random.usize(..4)].clone();
    let cuts = "for i, child in enumerate(tree):\n        yield tree[:i] + tree[i + 1:]\n        ";
    for (leaf, rest) in [
        (bare, "for less in cuts(child): yield tuple(sorted(tree[:i] + (less,) + tree[i + 1:]))"),
        (bare, "if child and child != tree[0]: yield from ((less, child[-1]) for less in cuts(child))"),
        (
            labelled,
            "if isinstance(child, tuple): yield from ((less, 0) + tree[i + 1:] for less in cuts(child))",
        ),
        (
            labelled,
            "if child is None or child == 'x': yield tree, i\n        elif not child: yield (child + 1,)",
        ),
    ] {
        let mut random = Rng::with_seed(1);
        let trees: Vec<Value> = (0..30).map(|_| random_tree(&mut random, 9, leaf)).collect();
        let game = format!("def cuts(tree):\n    {cuts}{rest}\ndef moves(tree):\n    return cuts(tree)\n");
        let report = agree(&game, &trees, "warm-up", true);
        assert!(is_whole(&report) && !report.contains("interpreter"), "{rest}\n{report}");
    }
}

#[test]
fn cells_that_may_be_empty_are_part_of_the_key() {
    let mut random = Rng::with_seed(0);
    let mut cell = || [Value::None, "X".into(), "O".into()][random.usize(..3)].clone();
    let boards: Vec<Value> =
        (0..30).map(|_| Value::tuple([Value::tuple([(); 5].map(|()| cell())), cell()])).collect();
    for body in [
        "if cell is None: yield board[:i] + (last or 'X',) + board[i + 1:], 'O' if last == 'X' else None",
        "if cell != last and None in board: row = list(board); row[i], row[0] = None, cell; yield tuple(row), cell",
    ] {
        let game = format!("def moves(board, last):\n    for i, cell in enumerate(board):\n        {body}\n");
        for without in ["warm-up", "warm-up,unroll"] {
            let report = agree(&game, &boards, without, true);
            assert!(is_whole(&report) && !report.contains("interpreter"), "{body}\n{report}");
        }
    }
}

#[test]
fn a_few_words_are_numbered_in_the_key() {
    let mut random = Rng::with_seed(0);
    let mut word = || Value::from(["cat", "mouse", "", "dog"][random.usize(..4)]);
    let mut position = |n: i64| Value::tuple([n.into(), word(), Value::tuple((0..n % 4).map(|_| word()))]);
    let positions: Vec<Value> = (0..40).map(&mut position).collect();
    for body in [
        "yield n, 'cat' if turn == 'mouse' else 'mouse', row",
        "yield len(turn), row[0] if row else turn, row[1:] + (turn,)",
        "if turn in row or turn > 'd': yield n, turn[:0], row",
    ] {
        let game = format!("def moves(n, turn, row):\n    {body}\n");
        let report = agree(&game, &positions, "warm-up", true);
        assert!(is_whole(&report) && !report.contains("interpreter"), "{body}\n{report}");
        agree(&format!("{game}    if n == 7: yield n, 'rat', row\n"), &positions, "warm-up", true);
    }
    let mut codec = grundy_keys::Codec::new(3, grundy_keys::KeyOptions::default());
    positions.iter().for_each(|position| codec.absorb(position));
    assert_eq!(codec.to_string().matches("one of").count(), 2, "{codec}");
}

#[test]
fn sorted_tuples_are_ranked() {
    for (seed, (shortest, sign)) in (0..).zip([(7, 1), (7, -1), (0, 1), (0, -1), (20, 1)]) {
        let mut random = Rng::with_seed(seed);
        let mut draw = || {
            let mut piles: Vec<i64> =
                (0..random.usize(shortest..=shortest.max(7))).map(|_| random.i64(0..12)).collect();
            piles.sort_unstable_by_key(|pile| sign * pile);
            Value::tuple(piles)
        };
        let piles: Vec<Value> = (0..30).map(|_| draw()).collect();
        for body in [
            "yield tuple(sorted(t[:i] + (x // 2,) + t[i + 1:], reverse=FALLING))",
            "yield t[:i] + tuple(min(y, x) for y in t[i:]) if FALLING else t[:i] + (x,) * (len(t) - i)",
            "if x == 11: yield t[:i] + (3,) + t[i + 1:]",
            "if x == 11: yield t[:i]",
        ] {
            let game = format!(
                "{HEAD}FALLING = {sign} < 0\ndef moves(t):\n    for i, x in enumerate(t):\n        {body}\n"
            );
            assert!(
                is_whole(&agree(&game, &piles, ["warm-up", "warm-up,unroll"][seed as usize / 3], true)),
                "{body}"
            );
        }
    }
}

#[test]
fn what_only_loses_items_is_a_mask_of_those_left() {
    type ItemsAt = fn(&mut dyn Iterator<Item = i64>) -> Value;
    let wholes: [ItemsAt; 4] = [
        |places| Value::tuple(places.map(|place| place * 37 % 101 - 9)),
        |places| Value::tuple(places.map(|place| place * place % 11)),
        |places| Value::tuple(places.map(|place| Value::tuple([place % 5, place % 4]))),
        |places| {
            String::from_iter(places.map(|place| (b'a' + (place * 7 % 13) as u8) as char)).as_str().into()
        },
    ];
    for (seed, whole) in (0..).zip(wholes) {
        let mut random = Rng::with_seed(seed);
        let part = |at: i64| {
            Value::tuple([whole(&mut (0..18).filter(|_| at == 0 || random.bool())), (at % 2).into()])
        };
        let positions: Vec<Value> = (0..30).map(part).collect();
        let mut codec = grundy_keys::Codec::new(2, grundy_keys::KeyOptions::default());
        positions.iter().for_each(|position| codec.absorb(position));
        codec.repack();
        assert!(codec.to_string().contains("a mask of the items that are left, in 19 bits"), "{codec}");
        let game =
            |body| format!("{HEAD}def moves(t, turn):\n    for i, x in enumerate(t):\n        {body}\n");
        for body in ["yield t[:i] + t[i + 1:], 1 - turn", "if x > t[0]: yield t[i::2], turn"] {
            assert!(is_whole(&agree(&game(body), &positions, "warm-up", true)), "{body}");
        }
        agree(&game("if len(t) == 11: yield t[i:] + t[:i], turn"), &positions, "warm-up", true);
    }
}

#[test]
fn a_recursive_generator_of_fixed_depth_becomes_loops() {
    let game = format!(
        "{HEAD}def splits(total, parts):\n    if parts == 1:\n        yield (total,)\n    else:\n        \
         for first in range(1, total):\n            for rest in splits(total - first, parts - 1):\n                \
         yield first, *rest\ndef moves(n):\n    for piles in splits(n, 3):\n        yield Sum(*piles)\n"
    );
    let report = agree(&game, &Vec::from_iter((0..40).rev().map(Value::Int)), "warm-up", true);
    assert!(is_whole(&report) && report.contains("the loop is a ray"), "{report}");
}

/// A number that is affine in `k` wherever some comparisons of such numbers go the same way.
fn piecewise(random: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return ["k", "k", "a", "b", "7", "(90 - 2 * k)", "(a - k)"][random.usize(..7)].into();
    }
    let [x, y, z] = [(); 3].map(|()| piecewise(random, depth - 1));
    let order = ["<", "<=", "==", "!=", ">"][random.usize(..5)];
    match random.u32(..7) {
        0 => format!("min({x}, {y})"),
        1 => format!("max({x}, {y})"),
        2 => format!("abs({x} - {y})"),
        3 => format!("({x} if {y} {order} {z} else {y})"),
        4 => format!("({x} + ({y} {order} {z}))"),
        5 => format!("({x} or {y})"),
        _ => x,
    }
}

#[test]
fn loops_cut_into_rays_have_the_same_moves() {
    let count = std::env::var("GRUNDY_PROGRAMS").map_or(60, |count| count.parse().unwrap());
    let mut rays = 0;
    for seed in 0..count {
        let mut random = Rng::with_seed(seed);
        let [test, x, y] = [1, 2, 1].map(|depth| piecewise(&mut random, depth));
        let turn = [
            format!("if {test} > b: yield {x}, {y}"),
            format!("if {test}: yield Sum(({x}, b), (a, {y}))"),
            format!("if {test} < 3: continue\n        yield {x}, b"),
            format!("if {test} > 50: break\n        yield {x}, b"),
            format!("yield {x}, b\n        if k == 9: b = {y}"),
            format!("if k in {{3, 5}}: yield {x}, b"),
            format!(
                "yield {x}, b\n        if {test} > b: yield a, {y}\n        else: yield Sum(({y}, b), (k, a))"
            ),
            format!("for d in 1, 2:\n            if {test} >= d: yield k + d, {x}"),
            format!(
                "row = [a, b]\n        row[0] = {x}\n        yield tuple(row)\n        row[1] -= k\n        yield tuple(row)"
            ),
        ];
        let turn = &turn[random.usize(..turn.len())];
        let game =
            format!("{HEAD}def moves(a, b):\n    for k in range(a - 20, -4, -1 - b % 2):\n        {turn}\n");
        let positions: Vec<Value> =
            (0..12).map(|_| Value::tuple([random.i64(0..200), random.i64(0..40)])).collect();
        rays += u64::from(agree(&game, &positions, "warm-up", true).contains("is a ray"));
    }
    assert!(4 * rays > count, "only {rays} loops became rays");
}

fn arithmetic(random: &mut Rng, depth: u32) -> String {
    let leaves = [
        "a",
        "b",
        "a",
        "b",
        "len(t)",
        "0",
        "1",
        "2",
        "3",
        "7",
        "-1",
        "-4",
        "64",
        "4611686018427387904",
        "(a > b)",
    ];
    if depth == 0 || random.u32(..6) == 0 {
        return leaves[random.usize(..leaves.len())].into();
    }
    let [x, y, z] = [(); 3].map(|()| arithmetic(random, depth - 1));
    match random.u32(..20) {
        op @ 0..12 => format!(
            "({x} {} {y})",
            ["+", "-", "*", "//", "%", "&", "|", "^", "<", "<=", "==", "!="][op as usize]
        ),
        12 => format!("({x} {} ({y} % 70 - 1))", ["<<", ">>"][random.usize(..2)]),
        13 => format!("({x} ** ({y} % 9))"),
        14 => format!("{}({x})", ["-", "~", "abs", "isqrt", "int", "bool"][random.usize(..6)]),
        15 => format!("{}({x}, {y})", ["min", "max", "gcd"][random.usize(..3)]),
        16 => format!("({x} if {y} else {z})"),
        17 => format!("({x}).{}()", ["bit_length", "bit_count"][random.usize(..2)]),
        18 => format!("sum(range({x} % 20 - 5, {y} % 20, {z} % 7 - 3))"),
        _ => format!("len(t[{x}:{y}])"),
    }
}

#[test]
fn random_arithmetic_means_the_same() {
    let count = std::env::var("GRUNDY_PROGRAMS").map_or(150, |count| count.parse().unwrap());
    let mut compiled = 0;
    for seed in 0..count {
        let body = format!("return {}", arithmetic(&mut Rng::with_seed(seed), 3));
        let report = agree(
            &keeping(&body),
            &positions(DRAWS[1 + seed as usize % 2], seed, &[Value::None]),
            "warm-up",
            true,
        );
        compiled += u64::from(is_compiled(&report));
    }
    assert!(2 * compiled > count, "only {compiled} were compiled");
}

#[test]
fn a_board_of_eight_by_eight_is_its_own_key_and_can_be_forked() {
    let turn = "for i in range(64):\n        if";
    let cells = |full: i64| Value::tuple([full; 64]);
    for (body, boards) in [
        (
            format!("{turn} b >> i & 1: yield b ^ 1 << i"),
            [Value::Int(0), num_bigint::BigInt::from(u64::MAX).into()],
        ),
        (format!("{turn} b[i]: yield b[:i] + (0,) + b[i + 1:]"), [cells(0), cells(1)]),
        (
            format!("{turn} b[i] == '.': yield b[:i] + '#' + b[i + 1:]"),
            ["#", "."].map(|cell| cell.repeat(64).as_str().into()),
        ),
        (
            format!(
                "{turn} b[i // 8] >> i % 8 & 1: yield b[:i // 8] + (b[i // 8] ^ 1 << i % 8,) + b[i // 8 + 1:]"
            ),
            [Value::tuple([0, 255, 0, 255, 0, 255, 0, 255]), Value::tuple([255, 0, 255, 0, 255, 0, 255, 0])],
        ),
    ] {
        let text = format!("def moves(b):\n    {body}\n");
        assert!(is_whole(&agree(&text, &boards, "warm-up", true)), "{body}");
        let mut rules =
            Rules::load(&Source::new("test.py", text), &Options::default(), Limits::default()).unwrap();
        rules.expect(&boards.clone().map(Into::into));
        let game = rules.game_mut();
        assert_eq!(game.codec.layout.scheme, Scheme::TwoWords, "{}", game.codec);
        let key: WideKey = game.keys_of(&boards[1..]).unwrap()[0];
        (0..5000).for_each(|_| game.expand(key, Side::Left, &mut Moves::default()).unwrap());
        let mut fork = Game::<WideKey>::fork(game).unwrap_or_else(|| panic!("{body}"));
        let forked = spelled(game, |_, moves| fork.expand(key, Side::Left, moves));
        assert_eq!(forked, spelled(game, |game, moves| game.interpret(key, Side::Left, moves)));
    }
}
