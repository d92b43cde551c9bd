//! The evaluator, on games written in Rust.

use grundy_core::{Error, Game, Key, Moves, Result, Side};
use grundy_partizan::{Evaluator, Forms, NoValue};

struct Rules<F>(F);

impl<F: FnMut(Key, Side, &mut Moves) -> Result<()>> Game for Rules<F> {
    fn expand(&mut self, position: Key, side: Side, moves: &mut Moves) -> Result<()> {
        self.0(position, side, moves)
    }
}

/// The value, temperature and mean. A key is the free cells of one region, with a blank column at the end.
fn domineering(rows: u32, cols: u32) -> [String; 3] {
    let stride = cols + 1;
    let mut parts = Vec::new();
    let mut game = Rules(|free: Key, side, moves: &mut Moves| {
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
    });
    let board = (0..rows).map(|row| ((1 << cols) - 1) << (stride * row)).sum();
    let mut forms = Forms::default();
    let value = Evaluator::default().value(&mut game, &mut forms, board).unwrap().unwrap();
    let heat = forms.thermograph(value).unwrap();
    [forms.text(value).unwrap(), heat.temperature.to_string(), heat.mean.to_string()]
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
    let (mut forms, mut evaluator) = (Forms::default(), Evaluator::default());
    let two = forms.parse("2").unwrap();
    assert_eq!(evaluator.value(&mut game, &mut forms, 9), Ok(Err(NoValue::Repeats)));
    assert_eq!(evaluator.value(&mut game, &mut forms, 4), Ok(Err(NoValue::Repeats)));
    assert_eq!(evaluator.value(&mut game, &mut forms, 2), Ok(Ok(two)));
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
    let (mut forms, mut evaluator) = (Forms::default(), Evaluator::default());
    let expected = forms.parse("-100000").unwrap();
    assert_eq!(evaluator.value(&mut game, &mut forms, 100_000), Err(Error::Rules("once".into())));
    assert_eq!(evaluator.value(&mut game, &mut forms, 100_000), Ok(Ok(expected)));
}
