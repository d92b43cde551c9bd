//! The solver: it picks the search that a question needs, and keeps what each search finds.

mod ledger;
mod lines;
mod memo;
mod mex;
mod nodes;
mod ordering;
mod plan;
mod retrograde;
mod samples;
mod search;
mod segments;
mod sweep;
mod valuations;
mod view;
mod windows;

pub use ledger::Ledger;
use memo::Memo;
use retrograde::Verdict;
use search::Obstacle;
pub use sweep::{Goal, Halt, SweepKind, Sweeper, Swept};
use valuations::{outcome_in, score_in};
use view::{View, WholeSums};

use crate::table::{KNOWN, Table};
use crate::{Error, Game, Key, Limits, Moves, Outcome, Result, Side, Step, Target};

/// Switches for the solver's optimisations. None changes an answer; all are on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// Tables become arrays where the keys fill their range.
    pub dense_tables: bool,
    /// Arrays are filled in order where every move goes one way.
    pub sweeps: bool,
    /// A search for the winner tries the likeliest moves first.
    pub ordering: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { dense_tables: true, sweeps: true, ordering: true }
    }
}

/// The tables over the keys of a [`View`], each made when it is first needed.
#[derive(Debug, Default)]
struct Tables {
    outcomes: Option<Memo>,
    scores: Option<Memo>,
    /// Verdicts by a search, until that meets a repeat, and then by retrograde analysis.
    distances: Option<Memo>,
    verdicts: Option<Table>,
    analysed: u64,
}

/// Solves a [`Game`]. A position is given as the keys of its parts: one key, or several for a sum.
///
/// No search recurses, and play may last 10^8 moves. After an error the solver is still sound.
#[derive(Debug)]
pub struct Solver<G> {
    game: G,
    limits: Limits,
    tuning: Tuning,
    values: Option<Memo>,
    tables: Tables,
    /// Set once a sum is met that xor does not solve.
    whole: Option<WholeSums>,
    has_sums: bool,
    repeats: bool,
}

/// A place for a difference of keys in a table of `slots`, which is a power of two.
#[inline]
fn slot_of(difference: u64, slots: usize) -> usize {
    (difference.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - slots.ilog2())) as usize
}

fn or_make<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T>) -> Result<&mut T> {
    Ok(match slot {
        Some(made) => made,
        None => slot.insert(make()?),
    })
}

impl<G: Game> Solver<G> {
    /// A solver with default limits.
    pub fn new(game: G) -> Self {
        Self::with(game, Limits::default(), Tuning::default())
    }

    /// A solver with these limits and optimisations.
    pub fn with(game: G, limits: Limits, tuning: Tuning) -> Self {
        let tables = Tables::default();
        Self { game, limits, tuning, values: None, tables, whole: None, has_sums: false, repeats: false }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, which must keep its rules and its keys or else be followed by [`clear`](Self::clear).
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// Replaces the limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Forgets every key.
    pub fn clear(&mut self) {
        self.values = None;
        self.tables = Tables::default();
        self.whole = self.whole.take().map(|_| WholeSums::default());
    }

    /// How many positions are solved, counting one again for each kind of value that it was asked for.
    pub fn positions(&self) -> u64 {
        let Tables { outcomes, scores, distances, analysed, .. } = &self.tables;
        [&self.values, outcomes, scores, distances]
            .into_iter()
            .flatten()
            .map(|memo| memo.positions)
            .sum::<u64>()
            + analysed
    }

    /// Whether a search has met play that repeats a position.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// A line on each table: what it holds and what form it has taken.
    pub fn describe_tables(&self) -> Vec<String> {
        let Tables { outcomes, scores, distances, verdicts, .. } = &self.tables;
        let memos = [
            ("Grundy values", &self.values),
            ("outcomes", outcomes),
            ("scores", scores),
            ("lengths of play", distances),
        ];
        let searched = memos
            .into_iter()
            .filter_map(|(what, memo)| memo.as_ref().map(|memo| (what, &memo.table, memo.swept)));
        let analysed = verdicts.as_ref().map(|table| ("outcomes by retrograde analysis", table, 0));
        let describe = |(what, table, swept)| match swept {
            0 => format!("{what} in {table}"),
            _ => format!("{what} in {table}, {swept} of them filled by a sweep"),
        };
        searched.chain(analysed).map(describe).collect()
    }

    /// The Grundy value: the xor of the parts' values. There is none unless the game is impartial and in
    /// normal play, and all play from the position ends, by positions and sums alone.
    pub fn grundy(&mut self, parts: &[Key]) -> Result<Option<u64>> {
        if !self.game.kind().has_grundy_values() {
            return Ok(None);
        }
        let memo =
            or_make(&mut self.values, || Memo::new(&self.game, Goal::Grundy, self.tuning, &self.limits))?;
        let mut value = 0;
        for &part in parts {
            let Ok(cell) = memo.solve(&mut self.game, part, &self.limits)? else { return Ok(None) };
            value ^= cell - KNOWN;
        }
        Ok(Some(value))
    }

    /// The result of best play for `side`, who is to move. In a scoring game that is the score's sign.
    pub fn outcome(&mut self, parts: &[Key], side: Side) -> Result<Outcome> {
        self.find_outcome(parts, side, true).map(|outcome| outcome.expect("sums were allowed"))
    }

    /// The [`outcome`](Self::outcome), unless the game turns out to have sums, for a caller who has a better
    /// way to solve those.
    pub fn outcome_without_sums(&mut self, parts: &[Key], side: Side) -> Result<Option<Outcome>> {
        if parts.len() == 1 { self.find_outcome(parts, side, false) } else { Ok(None) }
    }

    fn find_outcome(&mut self, parts: &[Key], side: Side, with_sums: bool) -> Result<Option<Outcome>> {
        if self.game.kind().scoring {
            return Ok(Some(Outcome::of_score(self.score(parts, side)?)));
        }
        loop {
            if let Some(outcome) = self.known_outcome(parts, side)? {
                return Ok(Some(outcome));
            }
            if self.has_sums && !with_sums {
                return Ok(None);
            }
            if (self.has_sums || parts.len() != 1)
                && let Some(value) = self.grundy(parts)?
            {
                return Ok(Some(Outcome::win_if(value != 0)));
            }
            if self.repeats {
                return Ok(Some(self.verdict(parts, side)?.outcome));
            }
            let (tuning, had_sums) = (self.tuning, self.has_sums);
            let (mut view, tables) = self.view();
            let limits = view.limits;
            let searched = match view.node(parts, side)? {
                Some(root) => {
                    or_make(&mut tables.outcomes, || Memo::new(&view, Goal::Outcome, tuning, limits))?
                        .solve(&mut view, root, limits)?
                }
                None => Err(Obstacle::Move),
            };
            match searched {
                Ok(cell) => return Ok(Some(outcome_in(cell))),
                Err(Obstacle::Repeat) => self.repeats = true,
                Err(Obstacle::Move) if had_sums => self.play_sums_whole(),
                Err(Obstacle::Move) => self.has_sums = true,
            }
        }
    }

    /// The outcome, if it takes no search.
    pub fn known_outcome(&mut self, parts: &[Key], side: Side) -> Result<Option<Outcome>> {
        let xor = |memo: &Memo| {
            parts.iter().try_fold(0, |xor, &part| Some(xor ^ memo.table.get(part).checked_sub(KNOWN)?))
        };
        if let Some(value) = self.values.as_ref().and_then(xor) {
            return Ok(Some(Outcome::win_if(value != 0)));
        }
        let (mut view, tables) = self.view();
        let Some(node) = view.node(parts, side)? else { return Ok(None) };
        let known = |table: &Table| Some(table.get(node)).filter(|&cell| cell >= KNOWN);
        let searched = tables.outcomes.as_ref().and_then(|memo| known(&memo.table)).map(outcome_in);
        let mut timed = tables.distances.iter().map(|memo| &memo.table).chain(&tables.verdicts);
        Ok(searched.or_else(|| Some(Verdict::of(timed.find_map(known)?).outcome)))
    }

    /// The points of `side`, who is to move, less the opponent's. Scores are below 2^62 in size.
    pub fn score(&mut self, parts: &[Key], side: Side) -> Result<i64> {
        let tuning = self.tuning;
        let (mut view, tables) = self.view();
        let limits = view.limits;
        let searched = match view.node(parts, side)? {
            Some(root) => or_make(&mut tables.scores, || Memo::new(&view, Goal::Score, tuning, limits))?
                .solve(&mut view, root, limits)?,
            None => Err(Obstacle::Move),
        };
        self.repeats |= searched == Err(Obstacle::Repeat);
        searched.map(score_in).map_err(|obstacle| {
            Error::Rules(match obstacle {
                Obstacle::Repeat => "a position of this scoring game repeats, so it has no score".into(),
                Obstacle::Move => "a scoring game cannot have sums or moves that end it".into(),
            })
        })
    }

    /// Where [`score`](Self::score) last met a repeat, a position that play comes back to.
    pub fn repeated_position(&self) -> Option<Key> {
        Some(self.tables.scores.as_ref()?.blocked_at? >> u32::from(self.game.kind().partizan))
    }

    /// The moves to the end when the winner hurries and the loser delays; none for a draw. It visits all
    /// that the position reaches, and plays a sum as one game.
    pub fn distance(&mut self, parts: &[Key], side: Side) -> Result<Option<u64>> {
        let verdict = self.verdict(parts, side)?;
        Ok((verdict.outcome != Outcome::Draw).then_some(verdict.distance))
    }

    /// The winning moves of `side` from one position, each as the parts that it leads to.
    pub fn winning_moves(&mut self, position: Key, side: Side) -> Result<Vec<Target<Vec<Key>>>> {
        let (mut moves, mut winning) = (Moves::default(), Vec::new());
        self.game.expand(position, side, &mut moves)?;
        let scoring = self.game.kind().scoring;
        moves.try_for_each(|step| {
            let (gain, parts, mover, target) = match step {
                Step::Turn { gain, parts } => {
                    (gain, parts.to_vec(), side.other(), Target::Turn(parts.to_vec()))
                }
                Step::Again { gain, to } => (gain, vec![to], side, Target::Again(vec![to])),
                Step::End(outcome) => {
                    winning.extend((outcome == Outcome::Win).then_some(Target::End(outcome)));
                    return Ok(());
                }
            };
            let lead =
                if scoring { self.score(&parts, mover)? } else { self.outcome(&parts, mover)? as i64 - 1 };
            winning.extend(
                (gain.saturating_add(if mover == side { lead } else { -lead }) > 0).then_some(target),
            );
            Ok::<_, Error>(())
        })?;
        Ok(winning)
    }

    /// By a search unless play can repeat, since that keeps no graph of the moves as retrograde analysis must.
    fn verdict(&mut self, parts: &[Key], side: Side) -> Result<Verdict> {
        let (tuning, mut repeats) = (self.tuning, self.repeats || self.tables.verdicts.is_some());
        loop {
            let (mut view, tables) = self.view();
            let (limits, root) = (view.limits, view.node(parts, side)?);
            if let (Some(root), false) = (root, repeats) {
                let memo =
                    or_make(&mut tables.distances, || Memo::new(&view, Goal::Distance, tuning, limits))?;
                match memo.solve(&mut view, root, limits)? {
                    Ok(cell) => return Ok(Verdict::of(cell)),
                    Err(Obstacle::Repeat) => (tables.distances, repeats) = (None, true),
                    Err(Obstacle::Move) => {}
                }
            }
            if let (Some(root), true) = (root, repeats) {
                let dense = tuning.dense_tables;
                let keys = view.keys();
                let new_table = || Ok(Table::new(&keys, dense, limits)?);
                let verdicts = or_make(&mut tables.verdicts, new_table)?;
                if verdicts.get(root) < KNOWN {
                    tables.analysed +=
                        retrograde::analyse(&mut view, root, verdicts, dense, limits)?.unwrap_or(0);
                }
                if let cell @ KNOWN.. = verdicts.get(root) {
                    return Ok(Verdict::of(cell));
                }
            }
            self.play_sums_whole();
        }
    }

    fn play_sums_whole(&mut self) {
        self.has_sums = true;
        self.whole = Some(WholeSums::default());
        self.tables = Tables::default();
    }

    fn view(&mut self) -> (View<'_>, &mut Tables) {
        let kind = self.game.kind();
        (
            View { game: &mut self.game, kind, whole: self.whole.as_mut(), limits: &self.limits },
            &mut self.tables,
        )
    }
}
