//! Retrograde analysis that stores no move. Each pass lists the moves of the undecided positions again, and decides
//! those of the next remoteness.
//!
//! Where positions have many moves, a few passes cost less than turning those round. Many games need only a few, since
//! what is not won soon is drawn. In any other it gives way, unless the moves would not fit the memory.

use crate::game::terminal_outcome;
use crate::solve::fold::Verdict;
use crate::solve::method::Task;
use crate::walk::{Batch, Edge, Graph, Listing, Reach, key_of};
use crate::{Cell, Outcome, PositionTable, Result, Width};

/// It goes on while each pass decides at most one in so many of what the last did, or one in so many of those left.
const DECAY: u64 = 2;
const PROGRESS: u64 = 4;

/// How the passes ended.
pub(super) enum Ending {
    Solved,
    /// What they have decided is in the table, and the rest had better be worked back along stored moves.
    GaveWay,
    MetSum,
}

/// What one thread has seen in a pass.
#[derive(Debug, Default)]
struct Tally<K> {
    decided: u64,
    /// The positions that it has left open, and their moves.
    open: u64,
    moves: u64,
    /// The least remoteness that one of those was seen to have a verdict for.
    soonest: Option<u64>,
    /// Those that have no move.
    stuck: Vec<K>,
}

/// Fills the task's table, which is an array, and adds the positions that it has `decided`.
pub(super) fn solve<K: Width>(task: &mut Task<K>, decided: &mut u64) -> Result<Ending> {
    let (mut reach, mut remoteness, mut before) = (None, 1, u64::MAX);
    loop {
        task.table.fit(K::ZERO, Verdict { outcome: Outcome::Win, remoteness }.cell(), task.limits)?;
        let is_first = reach.is_none();
        let Some(reach) = pass(&mut reach, remoteness, task)? else { return Ok(Ending::MetSum) };
        let tally = reach.tallies().map(std::mem::take).fold(Tally::default(), Tally::plus);
        task.table.count_new(tally.decided);
        task.work.solved += tally.decided;
        *decided += tally.decided;
        for &key in &tally.stuck {
            let cell = Verdict::at_end(terminal_outcome(task.game, key)?).cell();
            super::store(key, cell, task, decided)?;
        }

        let next = (tally.decided > 0).then_some(remoteness + 1).or(tally.soonest);
        match if tally.stuck.is_empty() { next } else { Some(remoteness) } {
            Some(next) => remoteness = next,
            None => break,
        }
        let is_slow = tally.decided > before / DECAY && tally.decided < tally.open / PROGRESS;
        if !is_first && is_slow && task.tuning.trials && Graph::<K>::can_hold(tally.moves, task.limits) {
            return Ok(Ending::GaveWay);
        }
        before = tally.decided + tally.stuck.len() as u64;
    }
    let draw = Verdict::at_end(Outcome::Draw).cell();
    for (done, key) in (0..).zip(reach.iter().flat_map(Reach::keys)) {
        task.limits.check_at(done)?;
        super::store(key, draw, task, decided)?;
    }
    Ok(Ending::Solved)
}

/// Decides the positions of this `remoteness`, all nearer ones being known. The first pass also finds the `reach`,
/// unless there is a sum in it.
fn pass<'r, K: Width>(
    reach: &'r mut Option<Reach<K, Tally<K>>>,
    remoteness: u64,
    task: &mut Task<K>,
) -> Result<Option<&'r mut Reach<K, Tally<K>>>> {
    let table = &*task.table;
    let listing = Listing {
        is_leaf: &|key| table.get(key).is_solved(),
        limits: task.limits,
        take: &|tally: &mut Tally<K>, batch| tally.judge(batch, remoteness, table),
    };
    match reach {
        Some(reach) => reach.list_again(task.game, &listing)?,
        None => *reach = Reach::find(task.game, task.root, || Ok(Tally::default()), &listing)?,
    }
    Ok(reach.as_mut())
}

impl<K: Width> Tally<K> {
    fn plus(mut self, other: Self) -> Self {
        self.decided += other.decided;
        self.open += other.open;
        self.moves += other.moves;
        self.soonest = self.soonest.into_iter().chain(other.soonest).min();
        self.stuck.extend(other.stuck);
        self
    }

    fn judge(&mut self, batch: &Batch<K>, remoteness: u64, table: &PositionTable<K>) {
        // A move to an open position neither wins nor loses yet, just as a move to a draw.
        let merit = |edge: Edge| match key_of(edge.vertex()).map(|key| table.get(key)) {
            None => Verdict::at_end(Outcome::ALL[edge.vertex() as usize]).merit(edge.keeps_turn()),
            Some(cell) if cell.is_solved() => Verdict::of(cell).merit(edge.keeps_turn()),
            Some(_) => 0,
        };
        for (parent, edges) in batch.positions() {
            let (key, moves) = (key_of(parent).expect("no end has moves"), edges.len() as u64);
            match edges.map(merit).max().map(Verdict::of_best) {
                None => self.stuck.extend((table.get(key) == Cell::UNKNOWN).then_some(key)),
                Some(verdict) if verdict.remoteness <= remoteness => {
                    table.put(key, verdict.cell()).expect("the table has been made to fit it");
                    self.decided += 1;
                }
                Some(verdict) => {
                    (self.open, self.moves) = (self.open + 1, self.moves + moves);
                    if verdict.outcome != Outcome::Draw {
                        self.soonest = Some(verdict.remoteness.min(self.soonest.unwrap_or(u64::MAX)));
                    }
                }
            }
        }
    }
}
