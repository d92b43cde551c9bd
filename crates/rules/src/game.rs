//! A rule file as a [`Game`]: compiled code expands the positions that it can, and the interpreter the rest.

use grundy_core::{
    Error, Game, Key, Keys, Kind, Limits, Move, Moves, Outcome, Result, Side, Step, Target, Value,
};

use crate::keys::Codec;
use crate::{Options, RuleFile};

/// After a miss, play goes on at random for at most this many moves listed, to see what else will miss.
const SCOUTED_MOVES: usize = 600;

pub struct RuleGame {
    pub file: RuleFile,
    pub codec: Codec,
    pub limits: Limits,
    misere: bool,
    /// Whether the search has been started again since it last had nothing to lose.
    is_repacked: bool,
}

impl RuleGame {
    pub fn new(file: RuleFile, options: &Options, limits: Limits) -> Self {
        let codec = Codec::new(file.position_parameters().len(), options.optimisations.packed_keys);
        Self { file, codec, limits, misere: options.misere, is_repacked: false }
    }

    /// The keys of `parts`. If one does not fit, the layout is widened and that is the error.
    pub fn keys_of(&mut self, parts: &[Value]) -> Result<Vec<Key>> {
        let mut keys = Vec::with_capacity(parts.len());
        for part in parts {
            match self.key(part)? {
                Some(key) => keys.push(key),
                None => return Err(self.widen_for_roots(parts.iter())),
            }
        }
        Ok(keys)
    }

    pub fn key(&mut self, position: &Value) -> Result<Option<Key>> {
        if self.codec.is_blank() { Ok(None) } else { Ok(self.codec.key(position, &self.limits)?) }
    }

    pub fn widen_for_roots<'a>(&mut self, roots: impl Iterator<Item = &'a Value>) -> Error {
        let mut last = None;
        for root in roots {
            self.codec.absorb_root(root, self.is_repacked);
            last = Some(root.clone());
        }
        self.widen_from(last)
    }

    /// Lays keys out afresh, after a look ahead from `position`.
    fn widen_from(&mut self, mut position: Option<Value>) -> Error {
        let (mut random, mut listed, mut side) = (fastrand::Rng::with_seed(0), 0, Side::Left);
        while let Some(from) = position.take().filter(|_| listed < SCOUTED_MOVES) {
            let mut count = 0;
            // The search may never come this way, so a fault met here is not one to report.
            let _ = self.file.moves(&from, side, &mut |Move { to, .. }| {
                listed += 1;
                for part in parts_of(&to) {
                    self.codec.absorb(part);
                    count += 1;
                    if random.usize(..count) == 0 {
                        position = Some(part.clone());
                    }
                }
                if listed < 2 * SCOUTED_MOVES { Ok(()) } else { Err(Error::Repacked) }
            });
            listed += 3;
            side = side.other();
        }
        self.codec.repack();
        self.is_repacked = true;
        Error::Repacked
    }

    fn interpret(&mut self, position: Key, side: Side, moves: &mut Moves) -> Result<()> {
        let (from, mut keys, mut missed) = (self.codec.value(position), Vec::new(), None);
        self.file.moves(&from, side, &mut |Move { gain, to }| {
            keys.clear();
            for part in parts_of(&to) {
                match self.codec.key(part, &self.limits)? {
                    Some(key) => keys.push(key),
                    None => {
                        self.codec.absorb(part);
                        missed = Some(part.clone());
                    }
                }
            }
            match to {
                _ if missed.is_some() => {}
                Target::Turn(_) => moves.push_step(Step::Turn { gain, parts: &keys }),
                Target::Again(_) => moves.push_step(Step::Again { gain, to: keys[0] }),
                Target::End(outcome) => moves.push_step(Step::End(outcome)),
            }
            Ok(())
        })?;
        if missed.is_some() { Err(self.widen_from(missed)) } else { Ok(()) }
    }
}

fn parts_of(target: &Target) -> &[Value] {
    match target {
        Target::Turn(position) | Target::Again(position) => &position.parts,
        Target::End(_) => &[],
    }
}

impl Game for RuleGame {
    fn expand(&mut self, position: Key, side: Side, moves: &mut Moves) -> Result<()> {
        self.interpret(position, side, moves)
    }

    fn kind(&self) -> Kind {
        let kind = self.file.kind();
        Kind { custom_result: kind.custom_result || self.misere, ..kind }
    }

    fn keys(&self) -> Keys {
        self.codec.keys()
    }

    fn result(&mut self, position: Key) -> Result<Outcome> {
        if self.misere { Ok(Outcome::Win) } else { self.file.result(Some(&self.codec.value(position))) }
    }

    fn result_of_sum(&mut self) -> Result<Outcome> {
        if self.misere { Ok(Outcome::Win) } else { self.file.result(None) }
    }

    fn score(&mut self, position: Key) -> Result<i64> {
        if self.file.has_score() { self.file.score(&self.codec.value(position)) } else { Ok(0) }
    }
}
