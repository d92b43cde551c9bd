//! Best play, worked out from a study's answers within a budget of time.

use std::rc::Rc;
use std::time::{Duration, Instant};

use grundy_contest::Contest;
use grundy_core::{Error, Limits, Move, Outcome, Position, Result, Side, Stop, Study, Target};
use hashbrown::HashMap;

use crate::{Language, contest};

/// What an editorial or a match needs beside the game.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The language to speak.
    pub language: Language,
    /// The contest game that the rules state, unchanged, if they do.
    pub contest: Option<Contest>,
    /// The limits of the whole job.
    pub limits: Limits,
    /// The time for each thing that can be done without, such as a figure or the shortest win.
    pub patience: Duration,
}

impl Default for Setting {
    fn default() -> Self {
        Self {
            language: Language::English,
            contest: None,
            limits: Limits::default(),
            patience: Duration::from_secs(2),
        }
    }
}

/// A position, and the player to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) position: Position,
    pub(crate) side: Side,
}

impl State {
    pub(crate) fn first(position: Position) -> Self {
        Self { position, side: Side::Left }
    }

    /// What follows `chosen`, unless it ends the game.
    pub(crate) fn after(&self, chosen: &Move) -> Option<Self> {
        match &chosen.to {
            Target::Turn(position) => Some(Self { position: position.clone(), side: self.side.other() }),
            Target::Again(position) => Some(Self { position: position.clone(), side: self.side }),
            Target::End(_) => None,
        }
    }

    /// One state for all that differ only in the order of their parts, or, unless `sided`, in the mover.
    pub(crate) fn merged(self, sided: bool) -> Self {
        Self { position: self.position.sorted(), side: if sided { self.side } else { Side::Left } }
    }
}

/// What best play gives a player. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Worth {
    pub(crate) outcome: Outcome,
    /// The player's lead, in a scoring game.
    pub(crate) score: Option<i64>,
}

impl Worth {
    pub(crate) fn of_score(score: i64) -> Self {
        Self { outcome: Outcome::of_score(score), score: Some(score) }
    }

    /// Whether some moves are better than others, even if the game is lost.
    pub(crate) fn is_worth_keeping(self) -> bool {
        self.outcome != Outcome::Lose || self.score.is_some()
    }
}

impl From<Outcome> for Worth {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, score: None }
    }
}

pub(crate) struct Analyst<'a> {
    pub(crate) study: &'a mut dyn Study,
    pub(crate) limits: Limits,
    pub(crate) patience: Duration,
    /// The game whose theory answers in place of the search.
    pub(crate) shortcut: Option<Contest>,
    /// Whether to look for the shortest win and the longest loss. It is cleared when that takes too long.
    pub(crate) measures: bool,
    moves: HashMap<State, Rc<[Move]>>,
}

impl<'a> Analyst<'a> {
    pub(crate) fn new(study: &'a mut dyn Study, setting: &Setting) -> Self {
        let Setting { limits, patience, .. } = setting.clone();
        study.set_limits(limits.clone());
        Self { study, limits, patience, shortcut: None, measures: true, moves: HashMap::new() }
    }

    pub(crate) fn set_limits(&mut self, limits: Limits) -> Limits {
        self.study.set_limits(limits.clone());
        std::mem::replace(&mut self.limits, limits)
    }

    /// The result of `work`, unless it is too large or outlasts our patience.
    pub(crate) fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let outer = self.hurry();
        let done = work(self);
        self.relent(outer, done)
    }

    /// Begins an attempt, and returns the limits that held before. It leaves half of their time unspent.
    pub(crate) fn hurry(&mut self) -> Limits {
        let spare = self.limits.deadline().map(|end| end.saturating_duration_since(Instant::now()) / 2);
        self.set_limits(spare.into_iter().fold(self.limits.clone().within(self.patience), Limits::within))
    }

    /// Ends an attempt. Only the `outer` limits, and faults in the rules, are errors.
    pub(crate) fn relent<T>(&mut self, outer: Limits, done: Result<T>) -> Result<Option<T>> {
        self.set_limits(outer);
        match (done, self.limits.check()) {
            (Err(Error::Stopped(_)), Err(stop @ (Stop::Time | Stop::Interrupted))) => Err(stop.into()),
            (Err(Error::Stopped(_)), _) => Ok(None),
            (done, _) => done.map(Some),
        }
    }

    pub(crate) fn moves(&mut self, state: &State) -> Result<Rc<[Move]>> {
        self.limits.check()?;
        if let Some(moves) = self.moves.get(state) {
            return Ok(moves.clone());
        }
        let moves: Rc<[Move]> = self.study.moves(&state.position, state.side)?.into();
        self.moves.insert(state.clone(), moves.clone());
        Ok(moves)
    }

    /// Frees the lists of moves that have been asked for.
    pub(crate) fn forget(&mut self) {
        self.moves.clear();
    }

    /// What `state` is worth to the player to move.
    pub(crate) fn worth(&mut self, State { position, side }: &State) -> Result<Worth> {
        self.limits.check()?;
        Ok(match self.shortcut {
            Some(game) => contest::outcome(game, position, self.study, &self.limits)?.into(),
            None if self.study.kind().scoring => Worth::of_score(self.study.score(position, *side)?),
            None => self.study.outcome(position, *side)?.into(),
        })
    }

    /// What making `chosen` is worth to the mover.
    pub(crate) fn worth_of(&mut self, state: &State, chosen: &Move) -> Result<Worth> {
        Ok(match state.after(chosen) {
            // The contest games have no extra turns.
            Some(next) if self.shortcut.is_some() => (-self.worth(&next)?.outcome).into(),
            _ if self.study.kind().scoring => Worth::of_score(self.study.score_after(chosen, state.side)?),
            _ => self.study.outcome_after(chosen, state.side)?.into(),
        })
    }

    /// The moves to the end when the winner hurries and the loser delays, if that can be found in time.
    pub(crate) fn distance(&mut self, state: &State) -> Result<Option<u64>> {
        if !self.measures {
            return Ok(None);
        }
        let distance = self.attempt(|this| this.study.distance(&state.position, state.side))?;
        self.measures = distance.is_some();
        Ok(distance.flatten())
    }

    /// The indices of at most `most` moves, evenly spaced but for the best, which is always among them.
    pub(crate) fn sample(&mut self, state: &State, most: usize) -> Result<Vec<usize>> {
        let count = self.moves(state)?.len();
        let taken = count.min(most);
        let mut indices: Vec<usize> = (0..taken).map(|i| i * (count - 1) / (taken - 1).max(1)).collect();
        if taken < count
            && let Some(best) = self.best(state)?
        {
            let nearest = indices.partition_point(|&index| index < best).min(taken - 1);
            indices[nearest] = best;
        }
        Ok(indices)
    }

    /// The index of the best move, unless there is no move.
    pub(crate) fn best(&mut self, state: &State) -> Result<Option<usize>> {
        let moves = self.moves(state)?;
        if moves.len() < 2 {
            return Ok(moves.len().checked_sub(1));
        }
        let worth = self.worth(state)?;
        if self.distance(state)?.is_some() {
            let mut lengths = Vec::new();
            for (index, candidate) in moves.iter().enumerate() {
                if self.worth_of(state, candidate)? == worth {
                    let rest =
                        state.after(candidate).map(|next| self.study.distance(&next.position, next.side));
                    let length = i128::from(rest.transpose()?.flatten().unwrap_or(0));
                    lengths.push((if worth.outcome == Outcome::Win { length } else { -length }, index));
                }
            }
            return Ok(lengths.into_iter().min().map(|(_, index)| index));
        }
        if !worth.is_worth_keeping() {
            // Unmeasured, the largest position is the likeliest to last.
            let size = |index: &usize| state.after(&moves[*index]).map(|next| next.position);
            return Ok((0..moves.len()).max_by_key(size));
        }
        if self.shortcut.is_none() {
            let best = self.study.best_moves(&state.position, state.side, 1)?;
            if let Some(index) = moves.iter().position(|candidate| best.contains(candidate)) {
                return Ok(Some(index));
            }
        }
        for (index, candidate) in moves.iter().enumerate() {
            if self.worth_of(state, candidate)? == worth {
                return Ok(Some(index));
            }
        }
        unreachable!("a position is worth as much as its best move")
    }
}
