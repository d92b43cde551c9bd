//! Random rules that use enums, sets of named tuples, and instances.

use fastrand::Rng;
use grundy_core::{Record, Value};

use super::records::{compare, one_of};

const CLASSES: &str = "
from collections import namedtuple
from enum import Enum, IntEnum
class Suit(Enum):
    CLUB = 3
    HEART = -1
    SPADE = 0
    SAME = 3
    def after(self, steps=1):
        return SUITS[(SUITS.index(self) + steps) % 3]
    @property
    def is_red(self):
        return self == Suit.HEART
SUITS = list(Suit)
WORTH, NEXT = {suit: len(suit.name) for suit in Suit}, dict(zip(SUITS, SUITS[::-1]))
Side = Enum('Side', 'LEFT RIGHT')
Rank = IntEnum('Rank', 'LOW HIGH')
Step = IntEnum('Step', [('BACK', -1), ('STAY', 0), ('LEAP', 2)])
Card = namedtuple('Card', 'rank colour')
class Base:
    LIMIT = 4
    @staticmethod
    def twice(n):
        return 2 * n
    @classmethod
    def limit(cls):
        return cls.LIMIT
class Table(Base):
    LIMIT = 3
    def __init__(self):
        self.takes, self.trump, self.rule = [1, 3, 4], Suit.SPADE, lambda n: n % 3
    def allowed(self, n):
        return (take for take in self.takes if take <= n)
    @property
    def most(self):
        return max(self.takes)
table = Table()
";

fn suit(random: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return one_of(random, &["turn", "turn", "Suit.CLUB", "Suit.SAME", "table.trump", "(cell or turn)"]);
    }
    let ([p, q], a) = ([(); 2].map(|()| suit(random, depth - 1)), number(random, depth - 1));
    let options = [
        format!("{p}.after()"),
        format!("{p}.after(steps={a})"),
        format!("Suit({p}.value)"),
        format!("SUITS[{a} % 3]"),
        format!("({p} if {a} > 1 else {q})"),
        p,
    ];
    one_of(random, &options)
}

fn card(random: &mut Rng, depth: u32) -> String {
    let [a, b] = [(); 2].map(|()| number(random, depth.saturating_sub(1)));
    let options =
        [format!("Card({a} % 3, {b} % 2)"), "card".into(), "(last or card)".into(), "Card(1, 0)".into()];
    one_of(random, &options)
}

fn number(random: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        let constants = ["table.LIMIT", "Base.LIMIT", "table.most", "table.limit()", "Base.limit()"];
        return one_of(random, &[&["i", "card.rank", "turn.value", "len(hand)"][..], &constants].concat());
    }
    let ([p, q], a) = ([(); 2].map(|()| suit(random, depth - 1)), number(random, depth - 1));
    let (card, test) = (card(random, depth - 1), one_of(random, &["is", "is not", "==", "!="]));
    let options = [
        format!("{p}.value"),
        format!("WORTH[NEXT[{p}]]"),
        format!("sum(own.value for own in Suit if own != {p})"),
        format!("len({p}.name)"),
        format!("int({p}.is_red)"),
        format!("int({p} {test} {q})"),
        format!("int(cell {test} {p})"),
        format!("int(cell {test} row[0])"),
        format!("int({p} {test} Side.LEFT)"),
        format!("int({p} == {a})"),
        format!("int(Rank.HIGH == {a})"),
        format!("int({p} in row)"),
        format!("row.count({p})"),
        format!("(cell.value if cell else {a})"),
        format!("int({card} in hand)"),
        format!("int(tuple({card}) in hand)"),
        format!("int(tuple({card}) in held)"),
        format!("int({card} in {{(0, 1), (2, 0)}})"),
        format!("int(hand == {{(0, 1), tuple({card})}})"),
        format!("len(hand | {{{card}, card}})"),
        "sorted(hand)[-1].rank".into(),
        format!("{{own: own.rank for own in hand}}.get({card}, 5)"),
        format!("(last.colour if last is not None else {a})"),
        format!("table.twice({a})"),
        format!("table.rule({a})"),
        format!("sum(table.allowed({a}))"),
    ];
    one_of(random, &options)
}

fn object_game(random: &mut Rng) -> (String, Vec<Value>) {
    let ([a, b], [p, q]) =
        ([2, 1].map(|depth| number(random, depth)), [1, 1].map(|depth| suit(random, depth)));
    let card = card(random, 1);
    let turns = [
        format!("yield row[:i] + ({p},) + row[i + 1 :], {q}, hand - {{card}}, card"),
        format!("if {a} > {b}: yield row[::-1], {p}, hand - {{card}} | {{{card}}}, None"),
        format!("yield (cell, None, {p} if {a} % 2 else None), turn, frozenset(held), {card}"),
        format!("yield row, {p}, hand, Card({a} % 3, {b} % 2)"),
    ];
    let text = format!(
        "{CLASSES}def moves(row, turn, hand, last):\n    held = set()\n    for card in hand:\n        \
         held.add(card)\n        for i, cell in enumerate(row):\n            {}\n",
        one_of(random, &turns)
    );
    let suit = |random: &mut Rng| {
        let name = one_of(random, &["Suit.CLUB", "Suit.HEART", "Suit.SPADE"]);
        Value::tuple([Record::tag(&name, []).as_str()])
    };
    let card = |random: &mut Rng| {
        let tag = Record::tag("Card", ["rank", "colour"]);
        Value::tuple([Value::from(tag.as_str()), random.i64(0..3).into(), random.i64(0..2).into()])
    };
    // A key holds a hand of one card as that, and a larger one as a bit for each card.
    let cards = [1, 3, 4][random.usize(..3)];
    let position = |_| {
        let row = Value::tuple([(); 3].map(|()| if random.bool() { suit(random) } else { Value::None }));
        let hand = Value::set((0..cards).map(|_| card(random)));
        let last = if random.bool() { card(random) } else { Value::None };
        Value::tuple([row, suit(random), hand, last])
    };
    (text, (0..20).map(position).collect())
}

#[test]
fn random_enums_and_instances_mean_the_same() {
    compare(object_game);
}

fn numbered_game(random: &mut Rng) -> (String, Vec<Value>) {
    let operand = |random: &mut Rng| {
        let operands =
            ["step", "rank", "last", "n", "n - 1", "Step.LEAP", "Rank.HIGH", "Step(n % 2 * 2)", "Side.LEFT"];
        let usual = if random.u32(..8) == 0 { operands.len() } else { operands.len() - 1 };
        one_of(random, &operands[..usual])
    };
    let number = |random: &mut Rng| {
        let [a, b, c] = [(); 3].map(|()| operand(random));
        let test = one_of(random, &["==", "!=", "<", ">="]);
        let options = [
            format!("({a}) {} ({b})", one_of(random, &["+", "-", "*", "^"])),
            format!("-({a}) + abs({b})"),
            format!("int({a} {test} {b})"),
            format!("int(({a}, 1) {test} ({b}, {c}))"),
            format!(
                "int(({a}) {} {})",
                one_of(random, &["is", "is not"]),
                one_of(random, &["last", "rank", "step"])
            ),
            format!("int({a} in ({b}, {c}))"),
            format!("int({a} in {{0, 2, 7}})"),
            format!("(3 if {a} else 5)"),
            format!("(4, 6, 9, 1)[{a}]"),
            format!("sum(range({a}, 4)) + len((1, 2) * ({b}))"),
            format!("{{Step.BACK: 5, Step.STAY: 8, Step.LEAP: 3}}.get({a}, 1)"),
            format!("{{-1: 4, 2: 6}}.get({a}, 7)"),
            "step.value + len(rank.name)".into(),
        ];
        one_of(random, &options)
    };
    let [a, b] = [(); 2].map(|()| number(random));
    let text = format!(
        "{CLASSES}def moves(n, step, rank, last):\n    for other in Step:\n        row = [0, 0, 0]\n        \
         row[other] = {a}\n        yield (row[step] + {b}) % 23, other, Rank(3 - rank), step\n"
    );
    let member =
        |random: &mut Rng, names: &[&str]| Value::tuple([Record::tag(&one_of(random, names), []).as_str()]);
    let position = |at| {
        let [step, last] = [(); 2].map(|()| member(random, &["Step.BACK", "Step.STAY", "Step.LEAP"]));
        let rank = member(random, &["Rank.LOW", "Rank.HIGH"]);
        Value::tuple([random.i64(0..3).into(), step, rank, if at == 7 { Value::None } else { last }])
    };
    (text, (0..20).map(position).collect())
}

#[test]
fn the_members_of_an_int_enum_stand_for_their_numbers() {
    compare(numbered_game);
}

const HOLDERS: &str = "
from copy import copy, deepcopy
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple
class Player(str, Enum):
    ANN = 'ann'
    NOBODY = ''
class Step(NamedTuple):
    x: int
    y: int
    def __add__(self, other):
        return Step(self.x + other[0], self.y + other[1])
    def __mul__(self, times):
        return Step(self.x * times, self.y)
@dataclass
class Tally:
    count: int
    most: int = 2
class Board:
    spare = 4
    def __init__(self, cells, turn=0):
        self.cells, self.turn = list(cells), turn
        self.last = None
    def take(self, at):
        self.cells[at % len(self.cells)] -= 1
        self.turn, self.last = self.turn + 1, at
        return self
    def fork(self):
        return Board(self.cells, turn=self.turn)
    @property
    def total(self):
        return sum(self.cells)
";

fn holder_game(random: &mut Rng) -> (String, Vec<Value>) {
    let board =
        |random: &mut Rng| one_of(random, &["board", "other", "(board if x % 2 else other)", "both[i % 2]"]);
    let number = |random: &mut Rng| {
        let board = board(random);
        let options = [
            "x".into(),
            "tally.count + tally.most".into(),
            format!("{board}.turn"),
            format!("{board}.total"),
            format!("{board}.cells[i]"),
            format!("({board}.last or 3)"),
            format!("{board}.spare"),
            "sum(step + (1, x)) + (step * i).x".into(),
            "len(player + 'x') + (player == 'ann') + (player < 'b') + (2 if player else 0)".into(),
        ];
        one_of(random, &options)
    };
    let change = |random: &mut Rng| {
        let ([p, q], a) = ([(); 2].map(|()| board(random)), number(random));
        let options = [
            format!("{p}.take({a})"),
            format!("{p}.turn += {a}"),
            format!("{p}.cells = {q}.cells"),
            format!("{p}.cells[0], {q}.last = {a}, i"),
            format!("other = {p}.fork().take(i)"),
            format!("other = {}({p})", one_of(random, &["copy", "deepcopy", ""])),
            format!("if x > 2: both[0] = {p}"),
            format!("if x == 3 and i == 1: {p}.spare = {a}"),
            format!("tally.most = max(tally.most, {a})"),
            format!("tally = Tally(most={a}, count=tally.count + 1)"),
            format!("step += ({a}, 1)"),
        ];
        one_of(random, &options)
    };
    let changes = Vec::from_iter((0..random.u32(2..5)).map(|_| change(random))).join("\n        ");
    let text = format!(
        "{HOLDERS}def moves(row, n):\n    board, other, tally = Board(row), Board(row[::-1], n), Tally(n)\n    \
         both, step = [board, other], Step(n, 1)\n    for i, x in enumerate(row):\n        \
         player = Player.ANN if x % 2 else Player.NOBODY\n        {changes}\n        yield tuple({}.cells), {}\n",
        board(random),
        number(random)
    );
    let position =
        |_| Value::tuple([Value::tuple([(); 3].map(|()| random.i64(0..4))), random.i64(0..3).into()]);
    (text, (0..20).map(position).collect())
}

#[test]
fn random_instances_that_change_mean_the_same() {
    compare(holder_game);
}
