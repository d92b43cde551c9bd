//! Hooks in many styles, with the normal form that each must have.

use grundy_normal::Positions;

use crate::twins::{NUMBERS, Twins, integers, with_bools};

/// The bodies of hooks, which blank lines separate.
fn bodies(text: &str) -> impl Iterator<Item = &str> {
    text.trim().split("\n\n")
}

/// Whether it does nothing but loop, test, assign and yield.
pub fn is_plain(listing: &str) -> bool {
    let left_over = [
        "yield from",
        "<",
        ".append",
        ".add",
        ".extend",
        "chain(",
        "from_iterable",
        "product(",
        "map(",
        "zip(",
        "filter(",
    ];
    let listing = listing.replace(" < ", "").replace(" <= ", "");
    !left_over.iter().any(|text| listing.contains(text))
}

#[test]
fn each_spelling_becomes_loops_and_yields() {
    for body in bodies(include_str!("plain.txt")) {
        let mut twins = Twins::new(body, NUMBERS).unwrap_or_else(|| panic!("none for\n{body}"));
        assert!(is_plain(&twins.listing), "{body}\n{}", twins.listing);
        assert_eq!(twins.listing.contains("isinstance"), body.contains("# counted"), "{}", twins.listing);
        assert!(twins.compare(&integers()) > 0, "{body}");
        Twins::new(body, Positions::FROZEN).unwrap().compare(&with_bools());
    }
}

#[test]
fn traps_change_no_move() {
    for body in bodies(include_str!("traps.txt")) {
        let twins = Twins::new(body, NUMBERS);
        assert_eq!(twins.is_none(), body.contains("# wild"), "{body}");
        assert!(twins.is_none_or(|mut twins| twins.compare(&integers()) > 0), "{body}");
    }
}

#[test]
fn a_set_stays_if_the_position_may_hold_bools() {
    let mut twins = Twins::new("return {a, b}", Positions::FROZEN).unwrap();
    assert_eq!(twins.listing, "def moves(a, b):\n    yield from {a, b}\n");
    assert_eq!(twins.compare(&with_bools()), 16);
}

#[test]
fn zipped_ranges_share_a_counter() {
    let twins =
        Twins::new("return zip(reversed(range(a)), range(2, b), repeat(a))", Positions::FROZEN).unwrap();
    let expected = "\
def moves(a, b):
    last = a - 1
    for turn in range(min(a, b - 2)):
        yield (last - turn, 2 + turn, a)
";
    assert_eq!(twins.listing, expected);
}

#[test]
fn growth_is_bounded() {
    let loops = (0..14).map(|depth| format!("{}for x in [a] + [b] + [{depth}]:\n", " ".repeat(depth)));
    let body = loops.collect::<String>() + &" ".repeat(14) + "yield x";
    let lines = Twins::new(&body, Positions::FROZEN).unwrap().listing.lines().count();
    assert!((100..4000).contains(&lines), "{lines}");
}
