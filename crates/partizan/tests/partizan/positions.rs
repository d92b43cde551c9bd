//! The evaluator, on games written in Rust.

use grundy_core::{Class, Error, Game, Key, Limits, Moves, Outcome, Result, Side, Step, WideKey};
use grundy_partizan::{Evaluator, NoValue};

struct Rules<F>(F);

impl<F: FnMut(Key, Side, &mut Moves) -> Result<()>> Game for Rules<F> {
    fn expand(&mut self, position: Key, side: Side, moves: &mut Moves) -> Result<()> {
        self.0(position, side, moves)
    }
}

/// A key is the free cells of one region, with a blank column at the end.
fn domineering_rules(cols: u32) -> impl Game {
    let stride = cols + 1;
    let mut parts = Vec::new();
    Rules(move |free: Key, side, moves: &mut Moves| {
        let step = if side == Side::Left { stride } else { 1 };
        let mut spots = free & free >> step;
        while spots != 0 {
            let spot = spots & spots.wrapping_neg();
            spots ^= spot;
            let mut rest = free ^ spot ^ spot << step;
            parts.clear();
            while rest != 0 {
                let (mut region, mut before) = (rest & rest.wrapping_neg(), 0);
                while region != before {
                    before = region;
                    region |= rest & (region << 1 | region >> 1 | region << stride | region >> stride);
                }
                rest ^= region;
                parts.extend((!region.is_power_of_two()).then(|| region >> region.trailing_zeros()));
            }
            moves.push_sum(&parts);
        }
        Ok(())
    })
}

fn board(rows: u32, cols: u32) -> Key {
    (0..rows).map(|row| ((1 << cols) - 1) << ((cols + 1) * row)).sum()
}

/// The value, temperature and mean.
fn domineering(rows: u32, cols: u32) -> [String; 3] {
    let mut evaluator = Evaluator::default();
    let value = evaluator.value(&mut domineering_rules(cols), &[board(rows, cols)]).unwrap().unwrap();
    let heat = evaluator.forms().thermograph(value).unwrap();
    [evaluator.forms().text(value).unwrap(), heat.temperature.to_string(), heat.mean.to_string()]
}

/// The figures are those of cgt 0.11.0.
#[test]
fn domineering_has_its_known_values() {
    assert_eq!(domineering(2, 3), ["{2|-1/2}", "5/4", "3/4"]);
    assert_eq!(domineering(2, 4), ["{{2|0}|0}", "0", "0"]);
    assert_eq!(domineering(2, 11), ["{{{7/2|3/2}|{1|-1/2}}|-1}", "19/16", "3/16"]);
    assert_eq!(domineering(3, 4), ["-3/2", "-1/2", "-3/2"]);
    assert_eq!(domineering(3, 8), ["{{-1/2|-3}|{-13/4|-11/2}}", "21/16", "-49/16"]);
    assert_eq!(domineering(5, 5), ["0", "-1", "0"]);
}

#[test]
fn a_repeat_spoils_only_the_positions_that_reach_it() {
    let mut game = Rules(|n: Key, side, moves: &mut Moves| {
        match (n, side) {
            (3, Side::Right) => moves.push_sum(&[1, 5]),
            (1.., Side::Left) => moves.push(n - 1),
            _ => {}
        }
        Ok(())
    });
    let mut evaluator = Evaluator::default();
    let two = evaluator.forms().parse("2").unwrap();
    assert_eq!(evaluator.value(&mut game, &[9]), Ok(Err(NoValue::Repeats)));
    assert_eq!(evaluator.value(&mut game, &[4]), Ok(Err(NoValue::Repeats)));
    assert_eq!(evaluator.value(&mut game, &[2]), Ok(Ok(two)));
}

#[test]
fn a_long_search_resumes_after_an_error() {
    let mut failed = false;
    let mut game = Rules(|n: Key, side, moves: &mut Moves| {
        if n == 7 && !std::mem::replace(&mut failed, true) {
            return Err(Error::Rules("once".into()));
        }
        if n > 0 && side == Side::Right {
            moves.push(n - 1);
        }
        Ok(())
    });
    let mut evaluator = Evaluator::default();
    let expected = evaluator.forms().parse("-100000").unwrap();
    assert_eq!(evaluator.value(&mut game, &[100_000]), Err(Error::Rules("once".into())));
    assert_eq!(evaluator.value(&mut game, &[100_000]), Ok(Ok(expected)));
}

#[test]
fn playing_the_largest_part_finds_the_winner_that_values_do() {
    let (mut game, mut rng) = (domineering_rules(5), fastrand::Rng::with_seed(1));
    let mut plain = Evaluator::new(Limits::default().with_threads(1));
    let (mut classes, mut spared) = (Vec::new(), 0);
    for _ in 0..60 {
        let holes = (0..rng.usize(1..4)).fold(0, |holes, _| holes | 1 << rng.u32(..30));
        let parts = [board(5, 5) & !holes, board(3, 5) & (rng.u64(..) | rng.u64(..))];
        let value = plain.value(&mut game, &parts).unwrap().unwrap();
        let mut evaluator = Evaluator::default();
        let [left, right] = [Side::Left, Side::Right].map(|side| evaluator.outcome(&mut game, &parts, side));
        let class = Class::of(left.unwrap().unwrap(), right.unwrap().unwrap());
        assert_eq!(class, plain.forms().class(value).ok(), "{parts:?}");
        classes.extend(class);
        let searched = evaluator.positions();
        assert_eq!(evaluator.values(&mut game, &parts).map(|values| values.is_ok()), Ok(true));
        spared += usize::from(evaluator.positions() > searched);
    }
    assert!([Class::L, Class::R, Class::N].iter().all(|class| classes.contains(class)));
    assert!(spared > 30, "values alone decided all but {spared}");
}

#[test]
fn a_board_too_large_to_value_still_has_a_winner() {
    let mut evaluator = Evaluator::default();
    let outcome = evaluator.outcome(&mut domineering_rules(6), &[board(6, 6)], Side::Left);
    assert_eq!(outcome, Ok(Some(Outcome::Win)));
    assert!(evaluator.positions() < 200_000);
}

/// The same game with each key moved up across the boundary of two words. It counts the moves that it lists.
struct Shifted<G>(G, u64);

const SHIFT: u32 = 50;

impl<G: Game> Game<WideKey> for Shifted<G> {
    fn expand(&mut self, position: WideKey, side: Side, moves: &mut Moves<WideKey>) -> Result<()> {
        self.1 += 1;
        let mut narrow = Moves::default();
        self.0.expand((position >> SHIFT) as Key, side, &mut narrow)?;
        narrow.try_for_each(|step| {
            let Step::Turn { parts, .. } = step else { unreachable!() };
            moves.push_sum(&Vec::from_iter(parts.iter().map(|&part| shifted(part))));
            Ok(())
        })
    }
}

fn shifted(key: Key) -> WideKey {
    WideKey::from(key) << SHIFT
}

#[test]
fn wide_keys_take_over_what_narrow_ones_found_and_find_the_same() {
    let (mut game, mut narrow) = (domineering_rules(5), Evaluator::default());
    let (small, large) = (board(3, 5), board(5, 5));
    let value = narrow.value(&mut game, &[small]).unwrap();
    let outcome = narrow.outcome(&mut game, &[large], Side::Left).unwrap();
    assert_eq!(narrow.known(large), None, "it was played, not valued");

    let (valued, mut game) = (narrow.take_valued(), Shifted(game, 0));
    let mut wide = narrow.into_width();
    wide.adopt(valued, &game.keys(), |key| Ok(Some(shifted(key)))).unwrap();
    for is_adopted in [true, false] {
        assert_eq!(wide.value(&mut game, &[shifted(small)]), Ok(value));
        assert_eq!(wide.outcome(&mut game, &[shifted(large)], Side::Left), Ok(outcome));
        assert_eq!(game.1 == 0, is_adopted);
        wide.clear();
    }
}

#[test]
fn a_deep_stack_of_wide_positions_is_cut_down_and_rebuilt() {
    let mut game = Rules(|n: Key, _, moves: &mut Moves| {
        (0..n).rev().for_each(|smaller| moves.push(smaller));
        Ok(())
    });
    let mut evaluator = Evaluator::default();
    let heap = evaluator.forms().nimber(1000).unwrap();
    assert_eq!(evaluator.value(&mut game, &[1000]), Ok(Ok(heap)));
    assert_eq!(evaluator.positions(), 1001);
}
