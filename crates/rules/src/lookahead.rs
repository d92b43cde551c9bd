//! After a position has missed the layout of keys, play goes on from it for a while, to see what else will miss.
//!
//! It goes at random, unless a number has outgrown its range. Then it raises that for as long as it can, since each
//! further layout would have a larger table to carry over.

use grundy_core::{Error, Move, Side, Value};
use grundy_keys::Codec;

use crate::RuleFile;

/// Play goes on until it has listed this many moves. So many turns of loops count as one more, and so do so many items of
/// a position that carries its input along.
const MOVES: usize = 600;
const TURNS_PER_MOVE: u64 = 64;
const ITEMS_PER_MOVE: usize = 64;
/// While a number rises, or a longer look may narrow one, it may list one more move for each so many keys of the layout, up to so many.
const KEYS_PER_MOVE: u64 = 512;
const MOST_FURTHER_MOVES: u64 = 1 << 14;
/// A number has stopped rising if it has not been higher for so many moves.
const PATIENCE: usize = 4;

/// A number of the position that is being raised.
struct Climb {
    /// Its place in each tuple around it.
    path: Vec<usize>,
    top: Option<i64>,
    moves_since_top: usize,
}

impl Climb {
    fn height(&self, position: &Value) -> Option<i64> {
        self.path.iter().try_fold(position, |value, &place| value.items()?.get(place))?.as_int()
    }

    /// Goes on to `position`, and says whether the number is still rising.
    fn reach(&mut self, position: &Value) -> bool {
        let height = self.height(position);
        self.moves_since_top = if height > self.top { 0 } else { self.moves_since_top + 1 };
        self.top = self.top.max(height);
        self.moves_since_top < PATIENCE
    }
}

fn further_moves(keys: u64) -> usize {
    (keys / KEYS_PER_MOVE).min(MOST_FURTHER_MOVES) as usize
}

/// Has `codec` absorb what play from `position` meets. If one position has too many moves to list, it says how many
/// it listed.
pub fn look_ahead(file: &mut RuleFile, codec: &mut Codec, mut position: Option<Value>) -> Option<usize> {
    let field = &codec.layout.field;
    let path = position.as_ref().and_then(|position| field.outgrown_by(position));
    let mut climb = path.map(|path| Climb { path, top: None, moves_since_top: 0 });
    let further = further_moves(field.size);
    let (mut random, mut side, mut spent) = (fastrand::Rng::with_seed(0), Side::Left, 0);
    while let Some(from) = position.take() {
        climb.take_if(|climb| !climb.reach(&from));
        let allowed = match climb {
            Some(_) => MOVES + further,
            None if spent >= MOVES => MOVES + codec.loose_keys().map_or(0, further_moves),
            None => MOVES,
        };
        if spent >= allowed {
            break;
        }
        let (mut listed, mut best, mut ties, turns) = (0, None, 0, file.vm().work());
        // The search may never come this way, so a fault met here is not one to report.
        let _ = file.moves(&from, side, &mut |Move { to, .. }| {
            listed += 1;
            for part in to.parts() {
                codec.absorb_move(&from, part);
                let height = climb.as_ref().and_then(|climb| climb.height(part));
                if height >= best {
                    ties = if height > best { 1 } else { ties + 1 };
                    best = height;
                    if random.usize(..ties) == 0 {
                        position = Some(part.clone());
                    }
                }
            }
            if spent + listed < MOVES + allowed { Ok(()) } else { Err(Error::Repacked) }
        });
        if spent + listed >= MOVES + allowed {
            return Some(spent + listed);
        }
        let items: usize = from.items().into_iter().flatten().filter_map(Value::items).map(<[_]>::len).sum();
        spent += 3
            + listed * (1 + items / ITEMS_PER_MOVE)
            + ((file.vm().work() - turns) / TURNS_PER_MOVE) as usize;
        side = side.other();
    }
    None
}

#[cfg(test)]
mod tests {
    use grundy_core::{Limits, Source};
    use grundy_keys::KeyOptions;

    use super::*;

    #[test]
    fn a_number_that_has_outgrown_its_range_is_followed_to_its_top() {
        let text = "def moves(n, leap):\n    return [(n - k, k) for k in (leap - 1, leap, leap + 1) if 0 < k <= 500]";
        let mut file = RuleFile::load(&Source::new("test.py", text), &[], Limits::default()).unwrap();
        let mut holds_top = |leap: i64| {
            let mut codec = Codec::new(2, KeyOptions::default());
            [[0, 1], [1 << 24, 3]].iter().for_each(|&corner| codec.absorb_root(&Value::tuple(corner), false));
            codec.repack();
            look_ahead(&mut file, &mut codec, Some(Value::tuple([1 << 24, leap])));
            codec.repack();
            codec.layout.field.outgrown_by(&Value::tuple([0, 500])).is_none()
        };
        assert!(holds_top(4));
        assert!(!holds_top(3));
    }

    #[test]
    fn a_number_that_goes_round_is_followed_until_its_range_is_tight() {
        let text = "def moves(n, seat):\n    return [(n - k, (seat + 1) % 10) for k in range(1, 12)]";
        let mut file = RuleFile::load(&Source::new("test.py", text), &[], Limits::default()).unwrap();
        let (mut codec, root) = (Codec::new(2, KeyOptions::default()), Value::tuple([1 << 20, 0]));
        codec.absorb_root(&root, false);
        look_ahead(&mut file, &mut codec, Some(root));
        codec.repack();
        assert_eq!(codec.layout.field.radices()[1], 10);
    }
}
