//! A rule file as a [`Game`]: compiled code expands the positions that it can, and the interpreter the rest.

use grundy_core::{
    Ending, Error, Game, Key, Keys, Kind, Limits, Move, Moves, Outcome, Result, Side, SweepKind, Sweeper,
    Value,
};
use grundy_keys::{Codec, KeyOptions};

use crate::compiler::{self, Compiler, Host};
use crate::runaway::Runaway;
use crate::{Options, RuleFile};

/// After a miss, play goes on at random for at most this many moves listed, to see what else will miss.
const SCOUTED_MOVES: usize = 600;

pub struct RuleGame {
    pub file: RuleFile,
    pub codec: Codec,
    pub limits: Limits,
    pub compiler: Box<dyn Compiler>,
    runaway: Runaway,
    misere: bool,
    /// Whether the search has been started again since it last had nothing to lose.
    is_repacked: bool,
}

impl RuleGame {
    pub fn new(mut file: RuleFile, options: &Options, limits: Limits) -> Self {
        let keys =
            KeyOptions { packed: options.optimisations.packed_keys, ranked: options.optimisations.ranks };
        let codec = Codec::new(file.position_parameters().len(), keys);
        Self {
            compiler: compiler::for_file(&mut file, options),
            file,
            codec,
            limits,
            runaway: Runaway::default(),
            misere: options.misere,
            is_repacked: false,
        }
    }

    /// The keys of `parts`. If one does not fit, the layout is widened and that is the error.
    pub fn keys_of(&mut self, parts: &[Value]) -> Result<Vec<Key>> {
        let mut keys = Vec::with_capacity(parts.len());
        for part in parts {
            self.runaway.note_root(part);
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
                for part in to.parts() {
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
        self.compiler.forget_code();
        if listed > 2 * SCOUTED_MOVES {
            // One position has so many moves that even it is not worth interpreting.
            self.compiler.note_interpreted(Some(Side::Left), 4 * listed as u64);
        }
        self.is_repacked = true;
        Error::Repacked
    }

    pub fn interpret(&mut self, position: Key, side: Side, moves: &mut Moves) -> Result<()> {
        let (from, mut missed, mut count) = (self.codec.value(position), None, 0);
        self.file.moves(&from, side, &mut |chosen| {
            count += 1;
            if !self.codec.push(&chosen, moves, &self.limits)? {
                chosen.to.parts().iter().for_each(|part| self.codec.absorb(part));
                missed = chosen.to.parts().last().cloned();
            }
            Ok(())
        })?;
        self.compiler.note_interpreted(Some(side), count);
        let Some(missed) = missed else { return Ok(()) };
        self.runaway.note_miss(&from, &missed, self.file.vm(), &self.limits);
        Err(self.widen_from(Some(missed)))
    }

    fn split(&mut self) -> (&mut dyn Compiler, Host<'_>) {
        (&mut *self.compiler, Host { file: &mut self.file, codec: &mut self.codec, limits: &self.limits })
    }

    /// What `result` or `score` gives, as a number, from compiled code or else from `interpret`.
    fn at_end(&mut self, position: Key, interpret: fn(&mut RuleFile, &Value) -> Result<i64>) -> Result<i64> {
        let (compiler, host) = self.split();
        compiler.ending(host, position)?.map_or_else(
            || {
                self.compiler.note_interpreted(None, 0);
                interpret(&mut self.file, &self.codec.value(position))
            },
            Ok,
        )
    }
}

impl Game for RuleGame {
    fn expand(&mut self, position: Key, side: Side, moves: &mut Moves) -> Result<()> {
        let side = if side == Side::Right && self.file.kind().partizan { side } else { Side::Left };
        self.runaway.note_expanded(|| self.codec.value(position), &self.limits);
        let (compiler, host) = self.split();
        if compiler.expand(host, position, side, moves)? {
            Ok(())
        } else {
            self.interpret(position, side, moves)
        }
    }

    fn kind(&self) -> Kind {
        let kind = self.file.kind();
        Kind { custom_result: kind.custom_result || self.misere, ..kind }
    }

    fn ending(&self) -> Ending {
        if self.misere { Ending::Misere } else { self.kind().ending() }
    }

    fn keys(&self) -> Keys {
        self.codec.keys()
    }

    fn result(&mut self, position: Key) -> Result<Outcome> {
        if self.misere || self.file.uses_sums() {
            return self.result_of_sum();
        }
        let outcome = self.at_end(position, |file, position| Ok(file.result(Some(position))? as i64))?;
        Ok(Outcome::ALL[outcome as usize])
    }

    fn result_of_sum(&mut self) -> Result<Outcome> {
        if self.misere { Ok(Outcome::Win) } else { self.file.result(None) }
    }

    fn score(&mut self, position: Key) -> Result<i64> {
        if self.file.has_score() { self.at_end(position, RuleFile::score) } else { Ok(0) }
    }

    fn describe(&self, position: Key) -> Option<String> {
        Some(self.codec.value(position).to_string())
    }

    fn turns(&self) -> u64 {
        self.compiler.turns()
    }

    fn fork(&mut self) -> Option<Box<dyn Game + Send>> {
        let (kind, (compiler, host)) = (self.kind(), self.split());
        compiler.fork(host, kind)
    }

    fn sweeper(&mut self, kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        let (compiler, host) = self.split();
        compiler.sweeper(host, kind)
    }
}
