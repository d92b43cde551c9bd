//! Random rules whose positions are records, or are used as lists.

use fastrand::Rng;
use grundy_core::{Record, Value};

use super::{agree, is_compiled};

const METHODS: &str = "
    def total(self, times=1):
        return self.x * times + self.y
    def swapped(self):
        return SELF(self.y, self.x)
    @property
    def gap(self):
        return abs(self.x - self.y)
";

/// The classes of two numbers, of which all but the first are tuples.
const PAIRS: [&str; 3] = ["Frozen", "Typed", "Plain"];

fn classes() -> String {
    let with_methods =
        |head: &str, name| format!("{head}\n    x: int\n    y: int = 2{}", METHODS.replace("SELF", name));
    format!(
        "from collections import namedtuple\nfrom dataclasses import dataclass, replace\nfrom typing import NamedTuple\n\
         Plain = namedtuple('Plain', 'x y', defaults=[2])\n{}{}\
         @dataclass(frozen=True)\nclass Holder:\n    pair: object\n    row: tuple\n",
        with_methods("@dataclass(frozen=True, order=True)\nclass Frozen:", "Frozen"),
        with_methods("class Typed(NamedTuple):", "Typed"),
    )
}

pub(super) fn one_of(random: &mut Rng, options: &[impl AsRef<str>]) -> String {
    options[random.usize(..options.len())].as_ref().into()
}

/// An expression for a record of `class`.
fn pair(random: &mut Rng, class: &str, depth: u32) -> String {
    if depth == 0 {
        return one_of(random, &["p", "p", "held.pair", "HOME"]);
    }
    let [a, b] = [(); 2].map(|()| number(random, class, depth - 1));
    let [p, q] = [(); 2].map(|()| pair(random, class, depth - 1));
    let mut options = vec![
        format!("{class}({a}, {b})"),
        format!("{class}(y={a}, x={b})"),
        format!("{class}({a})"),
        format!("({p} if {a} > {b} else {q})"),
        format!("[{p}, {q}][{a} % 2]"),
        format!("Holder({p}, ()).pair"),
        if class == "Frozen" { format!("replace({p}, y={a})") } else { format!("{p}._replace(x={a})") },
    ];
    options.extend((class != "Plain").then(|| format!("{p}.swapped()")));
    one_of(random, &options)
}

/// An expression for a number, from records of `class`.
fn number(random: &mut Rng, class: &str, depth: u32) -> String {
    if depth == 0 {
        return one_of(random, &["p.x", "p.y", "held.pair.y", "len(held.row)", "sum(held.row)", "k", "1"]);
    }
    let [a, b] = [(); 2].map(|()| number(random, class, depth - 1));
    let [p, q] = [(); 2].map(|()| pair(random, class, depth - 1));
    let (order, other) = (one_of(random, &["==", "!=", "<", ">="]), one_of(random, &PAIRS));
    let mut options = vec![
        format!("{p}.x"),
        format!("{p}.y"),
        format!("({a} - {b})"),
        format!("int({p} {order} {q})"),
        format!("int({p} == ({a}, {b}))"),
        format!("int({p} != {other}({q}.x, {q}.y))"),
        format!("int({p} in ({q}, HOME))"),
        format!("int(held == Holder({p}, held.row))"),
    ];
    if class != "Plain" {
        options.extend([format!("{p}.total()"), format!("{p}.total(times={a})"), format!("{p}.gap")]);
    }
    if class != "Frozen" {
        options.extend([
            format!("{p}[{a} % 2]"),
            format!("{p}[-1]"),
            format!("sum({p})"),
            format!("sorted({p})[0]"),
        ]);
    }
    one_of(random, &options)
}

fn record_game(random: &mut Rng) -> (String, Vec<Value>) {
    let class = PAIRS[random.usize(..PAIRS.len())];
    let [a, b] = [2, 1].map(|depth| number(random, class, depth));
    let [p, q] = [2, 1].map(|depth| pair(random, class, depth));
    let mut turns = vec![
        format!("yield {p}, Holder({q}, held.row)"),
        format!("if {a} > {b}: yield {p}, held"),
        format!("p = {q}\n        yield p, replace(held, row=held.row[1:] + ({a} % 4,))"),
        format!(
            "for near in {q}, p:\n            if near != HOME: yield near, Holder(row=({b},) + held.row[1:], pair={p})"
        ),
    ];
    turns.extend((class != "Frozen").then(|| format!("x, y = {p}\n        yield {class}(y, x + {b}), held")));
    let text = format!(
        "{}HOME = {class}(1, 2)\ndef moves(p, held):\n    for k in range(p.x % 3 + 1):\n        {}\n",
        classes(),
        one_of(random, &turns)
    );
    let record = |name, names: [&str; 2], [first, second]: [Value; 2]| {
        Value::tuple([Record::tag(name, names).as_str().into(), first, second])
    };
    let position = |_| {
        let [p, inner] =
            [(); 2].map(|()| record(class, ["x", "y"], [(); 2].map(|()| random.i64(0..4).into())));
        let row = Value::tuple([(); 3].map(|()| random.i64(0..4)));
        Value::tuple([p, record("Holder", ["pair", "row"], [inner, row])])
    };
    (text, (0..20).map(position).collect())
}

fn list_game(random: &mut Rng) -> (String, Vec<Value>) {
    let number = |random: &mut Rng| {
        let numbers = ["x", "i", "0", "len(new)", "row[0]", "max(row)", "grid[i % 2][1]", "board[0][0]"];
        one_of(
            random,
            &[&numbers[..], &["int(row == new)", "int(grid[0] == [1, 0])", "row.count(x)"]].concat(),
        )
    };
    let change = |random: &mut Rng| {
        let [a, b] = [(); 2].map(|()| number(random));
        let changes = [
            format!("new[{a} % len(new)] = {b}"),
            format!("new[-1] -= {a}"),
            format!("new.append({a})"),
            format!("new.insert({a}, {b})"),
            format!("new = new[1:] + [{a}]"),
            format!("new += row[:{a} % 2]"),
            format!("if len(new) > 1: new.pop({a} % len(new))"),
            format!("board[{a} % 2][i % 2] = {b}"),
            format!("line = board[{a} % 2]; line[0], line[1] = line[1], {b}"),
            "board[0], board[1] = board[1], board[0]".into(),
            "new.sort()".into(),
            "new.reverse()".into(),
        ];
        one_of(random, &changes)
    };
    let copy = one_of(random, &["row.copy()", "row[:]", "list(row)", "row + []", "copy(row)"]);
    let deep =
        one_of(random, &["[line.copy() for line in grid]", "[line[:] for line in grid]", "deepcopy(grid)"]);
    let changes: Vec<String> = (0..random.u32(1..4)).map(|_| change(random)).collect();
    let ending = [
        "yield new, board",
        "yield new, grid\n        new[0] = 3\n        yield tuple(new), board",
        // A move is made on the position itself, and undone.
        "row[i] += 1\n        yield row.copy(), board\n        row[i] -= 1\n        yield new, grid",
        "grid[0][1] += x\n        yield new, [line[:] for line in grid]\n        grid[0][1] -= x",
    ];
    let text = format!(
        "from copy import copy, deepcopy\ndef moves(row, grid):\n    for i, x in enumerate(row.copy()):\n        \
         new, board = {copy}, {deep}\n        {}\n        {}\n",
        changes.join("\n        "),
        one_of(random, &ending)
    );
    let shortest = random.usize(1..=4);
    let position = |_| {
        let row = Value::tuple((0..random.usize(shortest..=4)).map(|_| random.i64(0..4)));
        Value::tuple([row, Value::tuple([(); 2].map(|()| Value::tuple([(); 2].map(|()| random.i64(0..3)))))])
    };
    (text, (0..20).map(position).collect())
}

/// Whether the code itself gave the moves of most positions.
fn ran_compiled(report: &str) -> bool {
    let share = |line: &str| {
        let (counts, _) = line.split_once(" positions went to the interpreter")?;
        let (left, all) = counts.rsplit(": ").next()?.split_once(" of ")?;
        Some(left.parse::<f64>().unwrap() / all.parse::<f64>().unwrap())
    };
    report.contains("moves: ") && is_compiled(report) && report.lines().filter_map(share).sum::<f64>() < 0.5
}

pub(super) fn compare(game: fn(&mut Rng) -> (String, Vec<Value>)) {
    let count = std::env::var("GRUNDY_PROGRAMS").map_or(80, |count| count.parse().unwrap());
    let mut interpreted = Vec::new();
    for seed in 0..count {
        let (text, positions) = game(&mut Rng::with_seed(seed));
        let report = agree(&text, &positions, ["warm-up", "warm-up,unroll"][seed as usize % 2], true);
        if !ran_compiled(&report) {
            interpreted.push(format!("{}{report}", &text[text.find("def moves").unwrap()..]));
        }
    }
    assert!(
        5 * interpreted.len() <= count as usize,
        "{} ran in the interpreter:\n{}",
        interpreted.len(),
        interpreted.join("\n")
    );
}

#[test]
fn random_records_mean_the_same() {
    compare(record_game);
}

#[test]
fn random_positions_that_are_used_as_lists_mean_the_same() {
    compare(list_game);
}
