//! Pruned search as a method. It proves a value from as few positions as it can, keeps what it learns in a table
//! of its own, and stores in the planner's only the root and a best move.
//!
//! Every proof is a finite tree, so what it finds holds even where play can repeat. It looks for no repeats, and
//! withdraws if play goes on too long.

mod alpha_beta;
mod busy;
mod crew;
mod history;
mod nimbers;
mod notes;
mod scene;
mod search;
mod tactics;
mod theory;

use std::time::Duration;

pub(super) use alpha_beta::AlphaBeta;
use crew::{Aim, Crew};
pub(super) use nimbers::Nimbers;
pub(super) use notes::Notes;
use search::{DEEPEST, Pause};
use theory::{Facts, Theory};

use super::fold::Goal;
use super::method::{Method, Task, Turn};
use crate::moves::Record;
use crate::table::Note;
use crate::{Ending, Moves, Outcome, Result, Side, Standing, Step, Width};

/// It must value a branch from this many in a hundred of the positions that the search of them all took. A small
/// gain there is a large one at the root.
const MOST_PERCENT: u64 = 70;
/// The same for a branch below this size, whose gain may well be luck.
const MOST_PERCENT_IF_SMALL: u64 = 25;
const SMALL_BRANCH: u64 = 1 << 12;
/// Each branch that it is tried on is this many times as large as the last.
const BRANCH_GROWTH: u64 = 2;
/// So that trials stay cheap, all together get so many positions and this share of those that are searched.
const TRIALS: u64 = 6000;
const SHARE_FOR_TRIALS: u64 = 96;
/// Helpers would hide a part of each branch's size. So that the first trials go alike on any number of threads,
/// they stay out for so many positions, unless those take this long.
const UNHELPED: u64 = 1 << 15;
const UNHELPED_TIME: Duration = Duration::from_millis(250);
/// A smaller branch tells nothing.
const SMALLEST_BRANCH: u64 = 1 << 9;
/// A plain search for the winner prunes too, and has less to set up. Unless moves end the game or play can be
/// drawn, it keeps a question for so many positions; or for more, if it has settled half of the first moves.
const PLAIN_WINNER: u64 = 1 << 20;
const HALF_DONE_WINNER: u64 = 1 << 22;
/// It keeps any whose keys may become an array, since it then has no more positions than those, and each is cheap.
const WINNER_ARRAY_KEYS: u64 = 1 << 27;
/// So many lines of play show how a game's own `result` decides it.
const LINES_PLAYED_OUT: usize = 6;
/// One of its positions takes as long as so many of a plain search.
const DEARNESS: u64 = 2;
/// A plain search for Grundy values takes about half a second over so many positions.
const MANY_POSITIONS: f64 = 3e6;
/// A game with no more keys than this is soon valued whole.
const FEW_KEYS: u64 = 1 << 22;
/// With up to this many keys Grundy values fit an array, where a position is many times as cheap. So couples get
/// only this share of the keys, and no more than so many positions.
const ARRAY_KEYS: u64 = 1 << 28;
const SHARE_OF_ARRAY: u64 = 64;
const MOST_COUPLES: u64 = 1 << 19;

/// What is known of pruning in this game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Worth {
    #[default]
    Untried,
    Pays,
    /// Nothing else fits the memory.
    Needed,
    Unsuited,
}

#[derive(Debug)]
pub(super) struct Pruned<K: Width, T: Theory<K>> {
    worth: Worth,
    /// The branch that it will be tried on when it can be afforded, and the size of the latest.
    next_branch: Option<K>,
    latest_size: u64,
    /// Notes that wait for their crew, which is made when it is first needed.
    adopted: Option<Notes<K>>,
    crew: Option<Crew<K, T>>,
    aim: Option<Aim<K, T::Facts>>,
}

impl<K: Width, T: Theory<K>> Default for Pruned<K, T> {
    fn default() -> Self {
        Self {
            worth: Worth::Untried,
            next_branch: None,
            latest_size: 0,
            adopted: None,
            crew: None,
            aim: None,
        }
    }
}

impl<K: Width, T: Theory<K>> Method<K> for Pruned<K, T> {
    /// It bids once a question has outlasted a search's first turn, if play is short and pruning pays.
    fn bids(&mut self, task: &mut Task<K>) -> Result<bool> {
        task.is_measured = false;
        if task.obstacle.is_some() || !self.is_fit(task) {
            return Ok(false);
        }
        if !task.tuning.trials {
            self.worth = Worth::Pays;
        } else if task.samples.is_empty() {
            return Ok(self.earlier_answer(task).is_some());
        }
        if self.worth == Worth::Untried {
            self.worth = if task.goal == Goal::Outcome { worth_for_winner(task)? } else { self.trial(task)? };
        }
        Ok(self.is_in_use())
    }

    fn begin(&mut self, task: &Task<K>) {
        let mut aim = Aim::new(task.root, only_bar(task), T::Facts::of_all(task.goal));
        // The move that first proved a win is sure to lead towards the end of the game.
        aim.best = self.earlier_answer(task).map_or(0, |note| note.best);
        self.aim = Some(aim);
    }

    fn take_turn(&mut self, task: &mut Task<K>) -> Result<Turn> {
        self.muster(task)?;
        let (Some(crew), Some(aim)) = (&mut self.crew, &mut self.aim) else { unreachable!("it has begun") };
        if !aim.is_met() {
            let before = crew.notes.searched;
            let pause = crew.advance(aim, task, u64::MAX, task.limits.threads());
            task.work.entered += DEARNESS * (crew.notes.searched - before);
            task.work.solved += crew.notes.searched - before;
            let range = aim.facts.range().map(|bound| bound.map(i64::from));
            let standing = |(settled, moves)| Standing { goal: task.goal, range, settled, moves };
            if let Some(first_moves) = crew.leader.first_moves() {
                task.limits.note_standing(Some(standing(first_moves)));
            }
            if pause.is_err() {
                task.furthest = crew.leader.furthest().unwrap_or(task.furthest);
            }
            match pause? {
                Pause::Blocked(obstacle) => return Ok(Turn::Blocked(obstacle)),
                Pause::Unsuited => self.worth = Worth::Unsuited,
                Pause::Quota | Pause::Answered(_) => {}
            }
        }
        if !aim.is_met() {
            let keys = task.table.span();
            let has_outstayed =
                keys <= ARRAY_KEYS && crew.notes.searched > MOST_COUPLES.min(keys / SHARE_OF_ARRAY);
            if task.goal == Goal::Grundy && has_outstayed && self.worth == Worth::Pays && task.tuning.trials {
                task.limits.note_standing(None);
                self.worth = Worth::Unsuited;
            }
            return Ok(Turn::Unfinished);
        }
        task.limits.note_standing(None);
        let witnesses = aim.replies.iter().filter(|reply| reply.is_witness).map(|witness| {
            let same = aim.replies.iter().filter(|reply| reply.key == witness.key);
            (witness.key, same.fold(T::Facts::of_all(task.goal), |facts, reply| facts.and(reply.facts)))
        });
        for (key, facts) in witnesses.chain([(task.root, aim.facts)]) {
            if let Some(value) = facts.value() {
                task.table.insert(key, T::Facts::cell(value, task.goal), task.limits)?;
            }
        }
        Ok(Turn::Solved)
    }

    fn takes_over(&mut self, task: &Task<K>) -> bool {
        let can = self.is_fit(task) && !task.samples.is_empty();
        if can {
            self.worth = Worth::Needed;
        }
        can
    }

    fn notes(&self) -> Option<&Notes<K>> {
        let notes = self.crew.as_ref().map(|crew| &crew.notes).or(self.adopted.as_ref());
        notes.filter(|_| self.is_in_use())
    }

    fn adopt(&mut self, notes: &mut Option<Notes<K>>) {
        if notes.is_some() {
            *self = Self { worth: Worth::Pays, adopted: notes.take(), ..Self::default() };
        }
    }

    fn credit(&self) -> Option<String> {
        let Crew { notes: Notes { table, searched, .. }, threads, .. } =
            self.crew.as_ref().filter(|_| self.is_in_use())?;
        let threads = if *threads > 1 { format!(" on {threads} threads") } else { String::new() };
        Some(format!("and {table} for a pruned search of {searched} positions{threads}"))
    }
}

impl<K: Width, T: Theory<K>> Pruned<K, T> {
    fn is_in_use(&self) -> bool {
        matches!(self.worth, Worth::Pays | Worth::Needed)
    }

    fn is_fit(&self, task: &Task<K>) -> bool {
        task.tuning.pruning && self.worth != Worth::Unsuited && task.furthest.1 <= DEEPEST as u64 / 2
    }

    /// The root's entry, if that answers the task.
    fn earlier_answer(&self, task: &Task<K>) -> Option<Note> {
        let note = self.notes()?.table.get(task.root)?;
        let facts = T::Facts::of_all(task.goal).and(T::Facts::from_bits(note.facts));
        Aim::new(task.root, only_bar(task), facts).is_met().then_some(note)
    }

    fn muster(&mut self, task: &Task<K>) -> Result<&mut Crew<K, T>> {
        let crew = match (self.crew.take(), self.adopted.take()) {
            (Some(crew), _) => crew,
            (None, Some(notes)) => Crew::new(notes, task),
            (None, None) => Crew::new(Notes::new(task.game.keys().bound(), task.limits)?, task),
        };
        Ok(self.crew.insert(crew))
    }

    /// Races the search of every position, on a branch that that has finished.
    fn trial(&mut self, task: &mut Task<K>) -> Result<Worth> {
        let (branch, size) = task.branch;
        if self.next_branch.is_none() && size >= SMALLEST_BRANCH.max(BRANCH_GROWTH * self.latest_size) {
            self.latest_size = size;
            self.next_branch = (task.goal != Goal::Grundy || looks_large(task)?).then_some(branch);
        }
        let spent = self.crew.as_ref().map_or(0, |crew| crew.notes.searched);
        let percent = if self.latest_size < SMALL_BRANCH { MOST_PERCENT_IF_SMALL } else { MOST_PERCENT };
        let end = spent + self.latest_size * percent / 100;
        let has_many_keys = task.table.span() > FEW_KEYS;
        let is_early = task.work.entered < UNHELPED && task.work.time < UNHELPED_TIME;
        task.is_measured = has_many_keys && is_early && (self.next_branch.is_some() || spent > 0);
        let is_due = has_many_keys && end <= TRIALS + task.work.entered / SHARE_FOR_TRIALS;
        let Some(branch) = self.next_branch.take_if(|_| is_due) else { return Ok(Worth::Untried) };
        let crew = self.muster(task)?;
        let mut aim = Aim::new(branch, None, T::Facts::of_all(task.goal));
        while !aim.is_met() {
            if crew.notes.searched >= end {
                return Ok(Worth::Untried);
            }
            if let Pause::Blocked(_) | Pause::Unsuited =
                crew.advance(&mut aim, task, end - crew.notes.searched, 1)?
            {
                return Ok(Worth::Unsuited);
            }
        }
        Ok(Worth::Pays)
    }
}

/// Whether the root may well have too many positions for a plain search. Couples lose where values are high, so
/// they are not risked on less. The positions of a board grow about exponentially with its moves.
fn looks_large<K: Width>(task: &mut Task<K>) -> Result<bool> {
    let mut count_moves = |key| {
        let mut moves = Moves::default();
        task.game
            .expand(key, Side::Left, &mut moves)
            .map(|()| moves.keys.len() + Record::all(&moves.records).count())
    };
    let (branch, size) = task.branch;
    let power = count_moves(task.root)? as f64 / count_moves(branch)?.max(1) as f64;
    Ok((size as f64).powf(power).max(task.work.entered as f64) >= MANY_POSITIONS)
}

fn worth_for_winner<K: Width>(task: &mut Task<K>) -> Result<Worth> {
    let mut moves = Moves::default();
    task.samples.iter().try_for_each(|&sample| task.game.expand(sample, Side::Left, &mut moves))?;
    let has_ends = Record::all(&moves.records).any(|record| matches!(record, Record::Step(Step::End(_))));
    let patience = if task.is_half_done { HALF_DONE_WINNER } else { PLAIN_WINNER };
    let is_long = task.work.entered >= patience && task.table.span() > WINNER_ARRAY_KEYS;
    let pays = has_ends || is_long || (task.game.ending() == Ending::Custom && !ends_as_misere(task)?);
    Ok(if pays { Worth::Pays } else { Worth::Untried })
}

/// Whether the player with no move wins at the end of each of a few lines of play, as in misère play.
fn ends_as_misere<K: Width>(task: &mut Task<K>) -> Result<bool> {
    let mut moves = Moves::default();
    for (line, &(mut key)) in task.samples.iter().take(LINES_PLAYED_OUT).enumerate() {
        for turn in 0.. {
            moves.clear();
            task.game.expand(key, Side::Left, &mut moves)?;
            match moves.keys.get((line + turn) % moves.keys.len().max(1)) {
                Some(&next) if turn < DEEPEST => key = next,
                None if moves.is_empty() && task.game.result(key)? == Outcome::Win => break,
                _ => return Ok(false),
            }
        }
    }
    Ok(true)
}

fn only_bar<K: Width>(task: &Task<K>) -> Option<i32> {
    task.wanted.map(|value| value.try_into().unwrap_or(i32::MAX))
}
