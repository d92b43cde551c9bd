//! Lines of play that make for each side of the box.
//!
//! A search reaches some corners last. If play leaves the keys there, as it does when the interval `0..=0` loses its
//! upper end, a whole sweep would have to be carried over. The ends of the lines also show where play keeps to.

use super::axes::Axis;
use crate::{Game, Key, Moves, Result, Side, Width};

/// All the lines together may list one move for each so many keys.
const KEYS_PER_MOVE: u64 = 128;

/// The moves from the end of each line, which creeps from `root` along one of the `axes` for as far as it can.
pub(super) fn last_moves<K: Width>(
    game: &mut dyn Game<K>,
    root: K,
    axes: &[Axis],
    keys: u64,
) -> Result<Vec<(Key, Key)>> {
    let (mut found, mut moves) = (Vec::new(), Moves::default());
    for (axis, sign) in axes.iter().flat_map(|axis| [(axis, 1), (axis, -1)]) {
        let height = |key: &K| sign * axis.digit(key.index()) as i64;
        let (mut at, mut last, mut listed) = (root, None, 0);
        while listed < keys / KEYS_PER_MOVE / (2 * axes.len() as u64) {
            moves.clear();
            game.expand(at, Side::Left, &mut moves)?;
            let targets = moves.targets();
            listed += targets.len() as u64 + game.turns();
            let onward = targets.iter().filter(|to| height(to) > height(&at));
            let Some(&next) = onward.min_by_key(|to| (height(to), to.abs_diff(at))) else { break };
            (last, at) = (Some((at, targets)), next);
        }
        if let Some((from, targets)) = last {
            found.extend(targets.iter().map(|to| (from.index(), to.index())));
        }
    }
    Ok(found)
}
