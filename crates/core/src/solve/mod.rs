//! The solver: it turns each question into one that a table answers, and has the planner fill that table.
//!
//! A [`fold`] defines a value from the values after each move. A [`method`] finds such values: [`dfs`],
//! [`prune`], [`sweep`] or [`retrograde`]. The [`planner`] chooses among the methods, which all see the game through a
//! [`view`] that hides sides and sums.

mod dfs;
mod findings;
mod fold;
mod method;
mod planner;
mod prune;
mod rays;
mod retrograde;
mod sweep;
mod view;
mod whole;

pub use findings::{Finding, Knowledge};
pub use fold::{Goal, score_in};
use fold::{Obstacle, Verdict};
use planner::Planner;
pub use sweep::{Halt, Ledger, OnUnsolved, SweepKind, Sweeper, Swept};
use view::{Node, Sums, View};

use crate::{Cell, Error, Game, Key, Limits, Moves, Outcome, Result, Side, Step, Target, Width};

/// Switches for the solver's optimisations. None changes an answer; all are on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// Tables become arrays where the keys fill their range.
    pub dense_tables: bool,
    /// Arrays are filled in order where every move goes one way.
    pub sweeps: bool,
    /// A sweep of a large array frees the cells that no move leads back to.
    pub forgetting: bool,
    /// A sweep leaves out the parts of a box that play does not seem to enter.
    pub regions: bool,
    /// Arrays are filled by compiled recursion where that is faster than a search.
    pub descents: bool,
    /// Retrograde analysis lists moves over and over rather than store them, where that pays.
    pub passes: bool,
    /// A search for the winner tries the likeliest moves first.
    pub ordering: bool,
    /// It tries the first few moves before it lists them all, where those often win.
    pub glances: bool,
    /// Short games are searched by alpha-beta or by couples, where that spares most positions.
    pub pruning: bool,
    /// A pruned search, a second thread on one row of a sweep, and passes are used only as they show that they pay.
    pub trials: bool,
    /// Its table grows while memory allows, rather than evict from the first.
    pub growing_notes: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            dense_tables: true,
            sweeps: true,
            forgetting: true,
            regions: true,
            descents: true,
            passes: true,
            ordering: true,
            glances: true,
            pruning: true,
            trials: true,
            growing_notes: true,
        }
    }
}

/// Solves a [`Game`]. A position is given as the keys of its parts: one key, or several for a sum.
///
/// No search recurses, and play may last 10^8 moves. After an error the solver is still sound.
#[derive(Debug)]
pub struct Solver<G, K: Width = Key> {
    game: G,
    limits: Limits,
    planner: Planner<K>,
    sums: Sums<K>,
}

/// What a [`Solver`] has found, on its way from one layout of keys to another.
#[derive(Debug)]
pub struct Solved<K: Width = Key> {
    planner: Planner<K>,
    sums: Sums<K>,
}

impl<G: Game<K>, K: Width> Solver<G, K> {
    /// A solver with default limits.
    pub fn new(game: G) -> Self {
        Self::with(game, Limits::default(), Tuning::default())
    }

    /// A solver with these limits and optimisations.
    pub fn with(game: G, limits: Limits, tuning: Tuning) -> Self {
        Self { game, limits, planner: Planner::new(tuning), sums: Sums::Unseen }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, which must keep its rules and its keys or else be followed by [`clear`](Self::clear) or
    /// [`take_solved`](Self::take_solved).
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// The game, as for a solver of another width.
    pub fn into_game(self) -> G {
        self.game
    }

    /// Replaces the limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Forgets every key.
    pub fn clear(&mut self) {
        self.take_solved();
    }

    /// Forgets every key, and returns what was known of them for [`adopt`](Self::adopt).
    pub fn take_solved(&mut self) -> Solved<K> {
        let (planner, sums) = (self.planner.emptied(), self.sums.emptied());
        Solved {
            planner: std::mem::replace(&mut self.planner, planner),
            sums: std::mem::replace(&mut self.sums, sums),
        }
    }

    /// Replaces all that it knows by what was `solved` of the same game under other keys, of any width.
    ///
    /// `map` gives the present key of the position that had the old one, or nothing to leave it behind. It is
    /// called for each solved entry, and after a sweep some of those are for positions that play never reaches.
    /// Old and new tables are held at once. After an error the solver is sound, but has lost some positions.
    pub fn adopt<Old: Width>(
        &mut self,
        solved: Solved<Old>,
        mut map: impl FnMut(&mut G, Old) -> Result<Option<K>>,
    ) -> Result<()> {
        let Self { game, limits, planner, sums } = self;
        *planner = solved.planner.emptied();
        *sums = solved.sums.emptied();
        if let Sums::Whole(old) = &solved.sums {
            // The tables know sums by their numbers, which stay the same or else are all lost.
            let Some(new) = old.rekeyed(limits, |key| map(game, key))? else { return Ok(()) };
            *sums = Sums::Whole(new.into());
        }
        let kind = game.kind();
        for (goal, table, notes) in solved.planner.tables() {
            let is_whole = goal != Goal::Grundy && matches!(sums, Sums::Whole(_));
            let keys = if goal == Goal::Grundy { game.keys() } else { View::new(game, sums, limits).keys() };
            let mut map_node = |key: Old| -> Result<Option<K>> {
                let (position, side) = Node::with_key(key).split(kind);
                let position = if is_whole { Some(K::from(position.low())) } else { map(game, position)? };
                Ok(position.map(|position| Node::new(position, side, kind).key()))
            };
            let table = table.rekeyed(&keys, limits, &mut map_node)?;
            let notes = notes.map(|notes| notes.rekeyed(keys.bound(), limits, map_node)).transpose()?;
            planner.adopt(goal, table, notes);
        }
        Ok(())
    }

    /// How many positions are solved, counting one again for each kind of value that it was asked for.
    pub fn positions(&self) -> u64 {
        self.planner.positions()
    }

    /// Whether a search has met play that repeats a position.
    pub fn repeats(&self) -> bool {
        self.planner.repeats()
    }

    /// A line on each table: what it holds and what form it has taken.
    pub fn describe_tables(&self) -> Vec<String> {
        self.planner.describe_tables()
    }

    /// The Grundy value: the xor of the parts' values. There is none unless the game is impartial and in
    /// normal play, and all play from the position ends, by positions and sums alone.
    pub fn grundy(&mut self, parts: &[K]) -> Result<Option<u64>> {
        if !self.game.kind().has_grundy_values() {
            return Ok(None);
        }
        let mut value = 0;
        for &part in parts {
            match self.planner.solve(
                &mut self.game,
                Goal::Grundy,
                Node::with_key(part),
                None,
                &self.limits,
            )? {
                Ok(cell) => value ^= cell.solved_value(),
                Err(_) => return Ok(None),
            }
        }
        Ok(Some(value))
    }

    /// Whether the [`grundy`](Self::grundy) value is 0, if there is one. The part with the greatest key, which is
    /// most often the largest, is only compared with the others.
    fn adds_to_zero(&mut self, parts: &[K]) -> Result<Option<bool>> {
        let mut others = parts.to_vec();
        others.sort_unstable();
        let (last, Some(wanted)) = (others.pop(), self.grundy(&others)?) else { return Ok(None) };
        let Some(last) = last.map(Node::with_key) else { return Ok(Some(true)) };
        let found = self.planner.solve(&mut self.game, Goal::Grundy, last, Some(wanted), &self.limits)?;
        Ok(found.ok().map(|cell| cell == Cell::of(wanted)))
    }

    /// The result of best play for `side`, who is to move. In a scoring game that is the score's sign.
    pub fn outcome(&mut self, parts: &[K], side: Side) -> Result<Outcome> {
        loop {
            if let Some(outcome) = self.try_outcome(parts, side)? {
                return Ok(outcome);
            }
        }
    }

    /// The [`outcome`](Self::outcome), unless the game turns out to have sums, for a caller who has a better
    /// way to solve those.
    pub fn outcome_without_sums(&mut self, parts: &[K], side: Side) -> Result<Option<Outcome>> {
        if parts.len() != 1 {
            return Ok(None);
        }
        while !self.sums.are_seen() {
            if let Some(outcome) = self.try_outcome(parts, side)? {
                return Ok(Some(outcome));
            }
        }
        self.known_outcome(parts, side)
    }

    /// The outcome by the cheapest value that is known to decide it, or else nothing, but with more known.
    fn try_outcome(&mut self, parts: &[K], side: Side) -> Result<Option<Outcome>> {
        if self.game.kind().scoring {
            return Ok(Some(Outcome::of_score(self.score(parts, side)?)));
        }
        if let Some(outcome) = self.known_outcome(parts, side)? {
            return Ok(Some(outcome));
        }
        if (self.sums.are_seen() || parts.len() != 1)
            && let Some(is_zero) = self.adds_to_zero(parts)?
        {
            return Ok(Some(Outcome::win_if(!is_zero)));
        }
        let goal = self.planner.goal_for_winner();
        match self.solve(goal, parts, side)? {
            Ok(cell) => return Ok(Some(goal.outcome_in(cell))),
            Err(Obstacle::Repeat) => {}
            Err(Obstacle::Move) if self.sums.are_seen() => self.play_sums_whole(),
            Err(Obstacle::Move) => self.sums = Sums::Added,
        }
        Ok(None)
    }

    /// The outcome, if it takes no search.
    pub fn known_outcome(&mut self, parts: &[K], side: Side) -> Result<Option<Outcome>> {
        let value_of = |part| Some(self.planner.known(Goal::Grundy, Node::with_key(part))?.solved_value());
        if self.planner.has_table(Goal::Grundy)
            && let Some(value) = parts.iter().try_fold(0, |xor, &part| Some(xor ^ value_of(part)?))
        {
            return Ok(Some(Outcome::win_if(value != 0)));
        }
        let Some(node) = View::new(&mut self.game, &mut self.sums, &self.limits).node(parts, side)? else {
            return Ok(None);
        };
        let outcome_by = |goal: Goal| Some(goal.outcome_in(self.planner.known(goal, node)?));
        Ok(outcome_by(Goal::Outcome).or_else(|| outcome_by(Goal::Distance)))
    }

    /// The points of `side`, who is to move, less the opponent's. Scores are below 2^62 in size.
    pub fn score(&mut self, parts: &[K], side: Side) -> Result<i64> {
        self.solve(Goal::Score, parts, side)?.map(score_in).map_err(|obstacle| {
            Error::Rules(match obstacle {
                Obstacle::Repeat => "a position of this scoring game repeats, so it has no score".into(),
                Obstacle::Move => "a scoring game cannot have sums or moves that end it".into(),
            })
        })
    }

    /// The [`score`](Self::score), if it takes no search.
    pub fn known_score(&mut self, parts: &[K], side: Side) -> Result<Option<i64>> {
        let node = View::new(&mut self.game, &mut self.sums, &self.limits).node(parts, side)?;
        Ok(node.and_then(|node| self.planner.known(Goal::Score, node)).map(score_in))
    }

    /// Where [`score`](Self::score) last met a repeat, a position that play comes back to.
    pub fn repeated_position(&self) -> Option<K> {
        Some(self.planner.repeated_at(Goal::Score)?.split(self.game.kind()).0)
    }

    /// The remoteness: the moves to the end when the winner hurries and the loser delays; none for a draw. It
    /// visits all that the position reaches, and plays a sum as one game.
    pub fn distance(&mut self, parts: &[K], side: Side) -> Result<Option<u64>> {
        loop {
            match self.solve(Goal::Distance, parts, side)?.map(Verdict::of) {
                Ok(Verdict { outcome: Outcome::Draw, .. }) => return Ok(None),
                Ok(Verdict { remoteness, .. }) => return Ok(Some(remoteness)),
                Err(_) => self.play_sums_whole(),
            }
        }
    }

    /// The winning moves of `side` from one position, each as the parts that it leads to.
    pub fn winning_moves(&mut self, position: K, side: Side) -> Result<Vec<Target<Vec<K>>>> {
        let (mut moves, mut winning) = (Moves::default(), Vec::new());
        self.game.expand(position, side, &mut moves)?;
        moves.try_for_each(|step| {
            let (margin, target) = match step {
                Step::Turn { gain, parts } => {
                    (gain.saturating_sub(self.margin(parts, side.other())?), Target::Turn(parts.to_vec()))
                }
                Step::Again { gain, to } => {
                    (gain.saturating_add(self.margin(&[to], side)?), Target::Again(vec![to]))
                }
                Step::End(outcome) => (fold::sign(outcome), Target::End(outcome)),
            };
            if margin > 0 {
                winning.push(target);
            }
            Ok::<_, Error>(())
        })?;
        Ok(winning)
    }

    /// The score of `side`, who is to move, or in a game without scores 1 for a win and -1 for a loss.
    fn margin(&mut self, parts: &[K], side: Side) -> Result<i64> {
        if self.game.kind().scoring {
            self.score(parts, side)
        } else {
            self.outcome(parts, side).map(fold::sign)
        }
    }

    /// The cell of the sum of `parts`, played as one game.
    fn solve(&mut self, goal: Goal, parts: &[K], side: Side) -> Result<Result<Cell, Obstacle>> {
        let mut view = View::new(&mut self.game, &mut self.sums, &self.limits);
        match view.node(parts, side)? {
            Some(root) => self.planner.solve(&mut view, goal, root, None, &self.limits),
            None => Ok(Err(Obstacle::Move)),
        }
    }

    fn play_sums_whole(&mut self) {
        self.sums = Sums::Whole(Box::default());
        self.planner.keep_only(Goal::Grundy);
    }
}
