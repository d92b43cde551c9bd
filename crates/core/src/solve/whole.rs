//! Sums played as single games, where no theory adds up their parts: each multiset of parts has a serial number.

use hashbrown::HashMap;

use crate::{Error, Game, Interner, Limits, Moves, Result, Side, Step, Width};

#[derive(Debug, Default)]
pub(super) struct WholeSums<K> {
    sums: Interner<K>,
    /// The moves of each part for each side, since a part turns up in many sums.
    moves: HashMap<(K, Side), Moves<K>>,
    scratch: Vec<K>,
}

impl<K: Width> WholeSums<K> {
    fn moves_of(&mut self, game: &mut dyn Game<K>, part: K, side: Side) -> Result<&Moves<K>> {
        if !self.moves.contains_key(&(part, side)) {
            let mut moves = Moves::default();
            game.expand(part, side, &mut moves)?;
            self.moves.insert((part, side), moves);
        }
        Ok(&self.moves[&(part, side)])
    }

    /// The number of the sum of `kept` and `added`. A part in which nobody can move is left out.
    pub(super) fn number(
        &mut self,
        game: &mut dyn Game<K>,
        kept: [&[K]; 2],
        added: &[K],
        limits: &Limits,
    ) -> Result<K> {
        let mut parts = std::mem::take(&mut self.scratch);
        parts.clear();
        kept.iter().for_each(|kept| parts.extend_from_slice(kept));
        for &part in added {
            let is_dead = self.moves_of(game, part, Side::Left)?.is_empty()
                && (!game.kind().partizan || self.moves_of(game, part, Side::Right)?.is_empty());
            if !is_dead {
                parts.push(part);
            }
        }
        parts.sort_unstable();
        let number = self.sums.intern(&parts, limits);
        self.scratch = parts;
        Ok(number?.into())
    }

    pub(super) fn expand(
        &mut self,
        game: &mut dyn Game<K>,
        sum: K,
        side: Side,
        into: &mut Moves<K>,
        limits: &Limits,
    ) -> Result<()> {
        let parts = self.parts(sum).to_vec();
        for (at, &part) in parts.iter().enumerate() {
            if at > 0 && parts[at - 1] == part {
                continue;
            }
            // What each move puts in the part's place: a count, and so many keys.
            let mut after = Vec::new();
            self.moves_of(game, part, side)?.try_for_each(|step| {
                let Step::Turn { gain: 0, parts } = step else {
                    return Err(Error::Rules(
                        "a game with sums cannot have points, extra turns or moves that end it".into(),
                    ));
                };
                if after.len() + parts.len() >= after.capacity() {
                    limits.reserve(size_of_val(&after[..]) as u64)?;
                }
                after.push(K::from(parts.len() as u64));
                after.extend_from_slice(parts);
                Ok(())
            })?;
            let mut rest = &after[..];
            while let Some((count, tail)) = rest.split_first() {
                let added;
                (added, rest) = tail.split_at(count.low() as usize);
                into.push(self.number(game, [&parts[..at], &parts[at + 1..]], added, limits)?);
            }
        }
        Ok(())
    }

    pub(super) fn parts(&self, sum: K) -> &[K] {
        self.sums.get(sum.low())
    }

    /// The same sums under the same numbers, unless `map` leaves a part behind.
    pub(super) fn rekeyed<W: Width>(
        &self,
        limits: &Limits,
        mut map: impl FnMut(K) -> Result<Option<W>>,
    ) -> Result<Option<WholeSums<W>>> {
        let mut new = WholeSums::default();
        for (number, parts) in (0..).zip(self.sums.runs()) {
            limits.check_at(number)?;
            let parts: Option<Vec<W>> = parts.iter().map(|&part| map(part)).collect::<Result<_>>()?;
            let Some(mut parts) = parts else { return Ok(None) };
            parts.sort_unstable();
            if new.sums.intern(&parts, limits)? != number {
                return Ok(None);
            }
        }
        Ok(Some(new))
    }
}
