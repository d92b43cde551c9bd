//! Random hooks, many of them with traps.

use fastrand::Rng;
use grundy_normal::Positions;

use crate::grammar::Grammar;
use crate::spellings::is_plain;
use crate::twins::{NUMBERS, Twins, integers, with_bools};

/// `GRUNDY_PROGRAMS` sets another number.
const PROGRAMS: u64 = 600;

#[test]
fn random_hooks_keep_their_moves() {
    let grammar = Grammar::new(include_str!("hooks.txt"));
    let programs = std::env::var("GRUNDY_PROGRAMS").map_or(PROGRAMS, |count| count.parse().unwrap());
    let (mut compared, mut plain, mut counted) = (0, 0, 0);
    for seed in 0..programs {
        let body = grammar.expand("hook", 4 + seed as usize % 5, &mut Rng::with_seed(seed));
        if let Some(mut twins) = Twins::new(&body, NUMBERS)
            && twins.compare(&integers()) > 0
        {
            compared += 1;
            plain += u64::from(is_plain(&twins.listing));
            counted += u64::from(twins.listing.contains("isinstance"));
            Twins::new(&body, Positions::FROZEN).unwrap().compare(&with_bools());
        }
    }
    println!("of {programs} hooks, {compared} were compared, {plain} became plain and {counted} are counted");
    assert!(compared > programs / 3 && plain > programs / 20 && counted > programs / 50);
}
