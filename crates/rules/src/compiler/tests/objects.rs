//! Random rules that use enums, sets of named tuples, and instances that the module's body made.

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
         row[other] = {a}\n        yield row[step] + {b}, other, Rank(3 - rank), step\n"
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
