//! Any game as an impartial one without sums, which is all that the searches have to know.

use hashbrown::HashMap;

use crate::moves::Record;
use crate::{Error, Game, Interner, Key, Keys, Kind, Limits, Moves, Outcome, Ray, Result, Side, Step};
use crate::{SweepKind, Sweeper};

/// Sums played as single games: each multiset of parts has a serial number.
#[derive(Debug, Default)]
pub(super) struct WholeSums {
    sums: Interner,
    /// The moves of each part for each side, since a part turns up in many sums.
    moves: HashMap<(Key, Side), Moves>,
    scratch: Vec<Key>,
}

impl WholeSums {
    fn learn(&mut self, game: &mut dyn Game, part: Key, side: Side) -> Result<&Moves> {
        if !self.moves.contains_key(&(part, side)) {
            let mut moves = Moves::default();
            game.expand(part, side, &mut moves)?;
            self.moves.insert((part, side), moves);
        }
        Ok(&self.moves[&(part, side)])
    }

    /// The number of the sum of `kept` and `added`. A part in which nobody can move is left out.
    fn number(
        &mut self,
        game: &mut dyn Game,
        kept: [&[Key]; 2],
        added: &[Key],
        limits: &Limits,
    ) -> Result<Key> {
        let mut parts = std::mem::take(&mut self.scratch);
        parts.clear();
        kept.iter().for_each(|kept| parts.extend_from_slice(kept));
        for &part in added {
            let is_dead = self.learn(game, part, Side::Left)?.is_empty()
                && (!game.kind().partizan || self.learn(game, part, Side::Right)?.is_empty());
            parts.extend((!is_dead).then_some(part));
        }
        parts.sort_unstable();
        let number = self.sums.intern(&parts, limits);
        self.scratch = parts;
        Ok(number?)
    }

    fn expand(
        &mut self,
        game: &mut dyn Game,
        sum: Key,
        side: Side,
        into: &mut Moves,
        limits: &Limits,
    ) -> Result<()> {
        let parts = self.sums.get(sum).to_vec();
        for (at, &part) in parts.iter().enumerate().filter(|&(at, part)| at == 0 || parts[at - 1] != *part) {
            let mut after = Vec::new();
            self.learn(game, part, side)?.try_for_each(|step| {
                let Step::Turn { gain: 0, parts } = step else {
                    return Err(Error::Rules(
                        "a game with sums cannot have points, extra turns or moves that end it".into(),
                    ));
                };
                after.push(parts.len() as Key);
                after.extend_from_slice(parts);
                Ok(limits.reserve(8 * after.len() as u64 * u64::from(after.len().is_power_of_two()))?)
            })?;
            let mut rest = &after[..];
            while let Some((&length, tail)) = rest.split_first() {
                let added;
                (added, rest) = tail.split_at(length as usize);
                into.push(self.number(game, [&parts[..at], &parts[at + 1..]], added, limits)?);
            }
        }
        Ok(())
    }
}

/// A game whose keys take in the side to move, as their lowest bit, and whole sums, as needed.
pub(super) struct View<'a> {
    pub(super) game: &'a mut dyn Game,
    pub(super) kind: Kind,
    pub(super) whole: Option<&'a mut WholeSums>,
    pub(super) limits: &'a Limits,
}

impl View<'_> {
    /// The key of the sum of `parts` with `side` to move. There is none if sums are not yet played whole.
    #[inline]
    pub(super) fn node(&mut self, parts: &[Key], side: Side) -> Result<Option<Key>> {
        let key = match (&mut self.whole, parts) {
            (Some(whole), _) => whole.number(self.game, [&[], &[]], parts, self.limits)?,
            (None, &[key]) => key,
            (None, _) => return Ok(None),
        };
        Ok(Some(if self.kind.partizan { sided(key, side) } else { key }))
    }

    fn position(&self, node: Key) -> Key {
        node >> u32::from(self.kind.partizan)
    }
}

fn sided(key: Key, side: Side) -> Key {
    key << 1 | side as Key
}

/// Rewrites `records`, the moves of `side`, in sided keys.
fn put_sides(records: &[u64], side: Side, into: &mut Moves) {
    for record in Record::all(records) {
        match record {
            Record::Step(Step::Turn { gain, parts: &[to] }) => {
                into.push_step(Step::Turn { gain, parts: &[sided(to, side.other())] });
            }
            Record::Step(Step::Again { gain, to }) => {
                into.push_step(Step::Again { gain, to: sided(to, side) })
            }
            // An end has no key, and a sum makes the search start over with whole sums.
            Record::Step(step) => into.push_step(step),
            Record::SumRay(a, b) => into.push_sum_ray(a, b),
            Record::Ray(ray) => {
                into.push_ray(Ray {
                    start: sided(ray.start, side.other()),
                    step: ray.step.wrapping_mul(2),
                    ..ray
                });
            }
        }
    }
}

impl Game for View<'_> {
    #[inline]
    fn expand(&mut self, node: Key, _: Side, moves: &mut Moves) -> Result<()> {
        let side = if self.kind.partizan && node & 1 == 1 { Side::Right } else { Side::Left };
        let (position, mark) = (self.position(node), moves.mark());
        match &mut self.whole {
            Some(whole) => whole.expand(self.game, position, side, moves, self.limits)?,
            None => self.game.expand(position, side, moves)?,
        }
        if self.kind.partizan {
            moves.keys[mark.keys..].iter_mut().for_each(|key| *key = sided(*key, side.other()));
            put_sides(&moves.records.split_off(mark.records), side, moves);
        }
        Ok(())
    }

    fn kind(&self) -> Kind {
        self.kind
    }

    fn keys(&self) -> Keys {
        match self.game.keys() {
            _ if self.whole.is_some() => Keys::Serial,
            Keys::Grid(radices) if self.kind.partizan => Keys::Grid([radices, vec![2]].concat()),
            keys => keys,
        }
    }

    fn result(&mut self, node: Key) -> Result<Outcome> {
        if self.whole.is_some() { self.game.result_of_sum() } else { self.game.result(self.position(node)) }
    }

    fn score(&mut self, node: Key) -> Result<i64> {
        self.game.score(self.position(node))
    }

    fn fork(&mut self) -> Option<Box<dyn Game + Send>> {
        if self.kind.partizan || self.whole.is_some() { None } else { self.game.fork() }
    }

    fn sweeper(&mut self, kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        if self.whole.is_some() { None } else { self.game.sweeper(kind) }
    }
}
