//! A rule file as a [`Game`]: compiled code expands the positions that it can, and the interpreter the rest.

use grundy_core::{
    Cell, Dense, Ending, Error, Game, Key, Keys, Kind, Limits, Moves, Outcome, Result, Side, SweepKind,
    Sweeper, Value, WideKey, Width,
};
use grundy_keys::{Codec, KeyOptions, Layout};

use crate::audit::Schedule;
use crate::compiler::{self, Compiler, Expander, Host};
use crate::lookahead::look_ahead;
use crate::numbers::sizes_named_in;
use crate::runaway::Runaway;
use crate::symmetry::{Symmetries, Usage};
use crate::{Optimisations, Options, RuleFile, shortcut};

/// Keys are widened at most so often for positions that only a sweep has met.
const MOST_GUESSED_WIDENINGS: usize = 2;

/// The interpreter takes as long over a move as over this many turns of a loop.
const TURNS_PER_MOVE: u64 = 4;

/// What became of the keys that were given out before [`Error::Repacked`].
pub enum Former {
    /// They are of this layout.
    Keys(Box<Layout>),
    /// What was found of them may be wrong.
    Untrusted,
}

pub struct RuleGame {
    pub file: RuleFile,
    pub codec: Codec,
    pub limits: Limits,
    pub compiler: Box<dyn Compiler>,
    pub audit: Schedule,
    pub former: Option<Former>,
    pub symmetries: Symmetries,
    runaway: Runaway,
    misere: bool,
    /// Whether keys have been laid out for any position.
    is_repacked: bool,
    /// How often they have been for one that play may never reach.
    guessed_widenings: usize,
}

impl RuleGame {
    pub fn new(mut file: RuleFile, options: &Options, limits: Limits) -> Self {
        let Optimisations { packed_keys, ranks, rosters, arrangement, subsequences, .. } =
            options.optimisations;
        let keys = KeyOptions {
            packed: packed_keys,
            ranked: ranks,
            rostered: rosters,
            arranged: arrangement,
            subsequences,
        };
        let mut codec = Codec::new(file.position_parameters().len(), keys);
        codec.expect_sizes(sizes_named_in(file.vm()));
        Self {
            compiler: compiler::for_file(&file, options),
            symmetries: Symmetries::new(file.symmetries_hook().is_some(), options),
            file,
            codec,
            limits,
            audit: Schedule::new(options.optimisations.audit),
            former: None,
            runaway: Runaway::default(),
            misere: options.misere,
            is_repacked: false,
            guessed_widenings: 0,
        }
    }

    /// The keys of `parts`. If one does not fit, the layout is widened and that is the error.
    pub fn keys_of<K: Width>(&mut self, parts: &[Value]) -> Result<Vec<K>> {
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

    pub fn key<K: Width>(&mut self, position: &Value) -> Result<Option<K>> {
        if self.codec.is_blank() { Ok(None) } else { Ok(self.codec.layout.key(position, &self.limits)?) }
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
    pub fn widen_from(&mut self, position: Option<Value>) -> Error {
        let too_many = look_ahead(&mut self.file, &mut self.codec, position);
        let former = self.codec.repack();
        self.former = self.is_repacked.then(|| Former::Keys(former.into()));
        self.compiler.forget_code();
        self.symmetries.forget_keys();
        if let Some(listed) = too_many {
            // One position has so many moves that even it is not worth interpreting.
            self.compiler.note_interpreted(Some(Side::Left), 4 * listed as u64);
        }
        self.is_repacked = true;
        Error::Repacked
    }

    pub fn interpret<K: Width>(&mut self, position: K, side: Side, moves: &mut Moves<K>) -> Result<()> {
        let (from, mut missed, mut count) = (self.codec.layout.value(position), None, 0);
        let turns = self.file.vm().work();
        self.file.yielded_moves(
            &from,
            side,
            &mut (&mut self.codec, moves, &mut count),
            |(codec, moves, count), yielded| {
                let Some(key) = shortcut::key(&codec.layout, yielded) else { return false };
                moves.push(key.into());
                **count += 1;
                true
            },
            |(codec, moves, count), _, read| {
                **count += 1;
                let chosen = read()?;
                if !codec.layout.push(&chosen, moves, &self.limits)? {
                    chosen.to.parts().iter().for_each(|part| codec.absorb(part));
                    missed = chosen.to.parts().last().cloned();
                }
                Ok(())
            },
        )?;
        let turns = self.file.vm().work() - turns;
        self.compiler.note_interpreted(Some(side), count + turns / TURNS_PER_MOVE);
        let Some(missed) = missed else { return Ok(()) };
        self.runaway.note_miss(&from, &missed, self.file.vm(), &self.limits);
        Err(self.widen_from(Some(missed)))
    }

    pub fn split(&mut self) -> (&mut (dyn Compiler + 'static), Host<'_>) {
        (
            &mut *self.compiler,
            Host { file: &mut self.file, layout: &mut self.codec.layout, limits: &self.limits },
        )
    }

    /// As [`Expander::expand`].
    #[inline]
    pub fn run_compiled<K: Width>(
        &mut self,
        position: K,
        side: Side,
        moves: &mut Moves<K>,
    ) -> Result<Option<bool>>
    where
        dyn Compiler: Expander<K>,
    {
        let (compiler, host) = self.split();
        compiler.expand(host, position, side, moves)
    }

    /// Whose moves `side` has: in an impartial game, Left's.
    #[inline]
    pub fn mover(&self, side: Side) -> Side {
        if side == Side::Right && self.file.kind().partizan { side } else { Side::Left }
    }

    /// Appends the moves of `side`, from compiled code where there is any.
    #[inline]
    pub fn list_moves<K: Width>(&mut self, position: K, side: Side, moves: &mut Moves<K>) -> Result<()>
    where
        dyn Compiler: Expander<K>,
    {
        let side = self.mover(side);
        self.runaway.note_expanded(|| self.codec.layout.value(position), &self.limits);
        let before = moves.mark();
        let Some(is_new) = self.run_compiled(position, side, moves)? else {
            return self.interpret(position, side, moves);
        };
        if is_new {
            self.audit.note_new_code();
        }
        if self.audit.is_due() {
            self.audit_moves(position, side, &moves.since(before))?;
        }
        Ok(())
    }

    /// The outcome, from `LOSE` up, or the score of the player with no move.
    pub fn interpret_ending(&mut self, position: WideKey) -> Result<i64> {
        let position = self.codec.layout.value(position);
        match self.ending() {
            Ending::Scoring => self.file.score(&position),
            Ending::Misere => Ok(Outcome::Win as i64),
            Ending::Normal | Ending::Custom => Ok(self.file.result(Some(&position))? as i64),
        }
    }

    /// The same, from compiled code where there is any.
    fn at_end(&mut self, position: WideKey) -> Result<i64> {
        let (compiler, host) = self.split();
        let Some(ending) = compiler.ending(host, position)? else {
            self.compiler.note_interpreted(None, 0);
            return self.interpret_ending(position);
        };
        if self.audit.is_due() {
            self.audit_ending(position, ending)?;
        }
        Ok(ending)
    }

    pub fn kind(&self) -> Kind {
        let kind = self.file.kind();
        Kind { custom_result: kind.custom_result || self.misere, ..kind }
    }

    fn ending(&self) -> Ending {
        if self.misere { Ending::Misere } else { self.kind().ending() }
    }
}

impl<K: Width> Game<K> for RuleGame
where
    dyn Compiler: Expander<K>,
{
    fn expand(&mut self, position: K, side: Side, moves: &mut Moves<K>) -> Result<()> {
        if self.symmetries.usage == Usage::Checked {
            self.check_class(position)?;
        }
        self.list_moves(position, side, moves)
    }

    fn first_moves(&mut self, position: K, side: Side, most: usize, after: &mut Vec<K>) {
        if self.symmetries.usage != Usage::Checked {
            let side = self.mover(side);
            let (compiler, host) = self.split();
            compiler.first_moves(host, position, side, most, after);
        }
    }

    fn kind(&self) -> Kind {
        self.kind()
    }

    fn ending(&self) -> Ending {
        self.ending()
    }

    fn keys(&self) -> Keys {
        self.codec.layout.keys()
    }

    fn result(&mut self, position: K) -> Result<Outcome> {
        if self.misere || self.file.uses_sums() {
            return Game::<K>::result_of_sum(self);
        }
        Ok(Outcome::ALL[self.at_end(position.into())? as usize])
    }

    fn result_of_sum(&mut self) -> Result<Outcome> {
        if self.misere { Ok(Outcome::Win) } else { self.file.result(None) }
    }

    fn score(&mut self, position: K) -> Result<i64> {
        if self.file.has_score() { self.at_end(position.into()) } else { Ok(0) }
    }

    fn has_symmetries(&self) -> bool {
        self.symmetries.are_used()
    }

    fn images(&mut self, position: K, images: &mut Vec<K>) -> Result<()> {
        self.checked_images(position, images)
    }

    fn describe(&self, position: K) -> Option<String> {
        Some(self.codec.layout.value(position).to_string())
    }

    fn turns(&self) -> u64 {
        self.compiler.turns()
    }

    fn fork(&mut self) -> Option<Box<dyn Game<K> + Send>> {
        let (kind, usage) = (self.kind(), self.symmetries.usage);
        if usage == Usage::Checked {
            return None;
        }
        let (compiler, host) = self.split();
        compiler.fork(host, kind, usage == Usage::Sampled)
    }

    fn sweeper(&mut self, kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        let (compiler, host) = self.split();
        compiler.sweeper(host, kind).inspect(|_| self.symmetries.skip_checks())
    }

    fn cell_of_refused(&mut self, kind: SweepKind, table: &Dense, node: Key) -> Option<Cell> {
        self.interpret_cell(kind, table, node)
    }

    fn make_room_for(&mut self, kind: SweepKind, node: Key) -> Result<()> {
        if self.guessed_widenings == MOST_GUESSED_WIDENINGS || !self.absorb_moves_of(kind, node) {
            return Ok(());
        }
        self.guessed_widenings += 1;
        Err(self.widen_from(None))
    }

    fn check_sweep(&mut self, kind: SweepKind, table: &Dense) -> Result<()> {
        self.audit_sweep(kind, table)
    }
}
