//! One thread's search: a post-order walk that folds each position's moves and stores the cell.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::glances::Glances;
use super::ordering::{self, Ordering, Stage};
use crate::moves::{Mark, Record};
use crate::solve::fold::{Cut, Fold, Obstacle};
use crate::walk::{Entry, Frame, Next, PostOrder, Visitor};
use crate::{Cell, Game, Keys, Limits, Moves, PositionTable, Result, Side, Step, Width};

/// Past this many words of moves they no longer fit the cache, and the frames below are cut down to their keys.
const LIVE_WORDS: usize = 1 << 18;
/// A round counts so many words of moves as one more position, or one of wide positions would last for minutes.
pub(super) const WORDS_PER_POSITION: u64 = 256;
/// A helper gives up instead, once play is this deep as well, or the moves take this many words.
const HELPER_FRAMES: usize = 64;
const HELPER_WORDS: usize = 4 * LIVE_WORDS;

/// How a search takes part in a round of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// It marks its positions open, and so notices repeats.
    #[default]
    Leader,
    /// It only adds values. It tries moves in another order, drawn from this seed, to keep out of the
    /// others' way, and gives up where play is long or repeats.
    Helper(u64),
}

/// How long a search may run.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    /// The positions that it may enter, at most.
    pub(super) quota: u64,
    /// Set when any thread's round ends.
    pub(super) is_over: &'a AtomicBool,
}

/// Why a search stopped short of the root's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause<K> {
    /// The round is over.
    Quota,
    /// The table must be enlarged for this key.
    Unfit(K),
    Blocked(Obstacle),
}

/// The keys that a search was first to store, and to solve. It can also open a solved position again.
#[derive(Debug, Default)]
pub(super) struct Counts {
    pub(super) stored: u64,
    pub(super) solved: i64,
    /// The words of moves that it listed.
    pub(super) listed: u64,
    /// The most of those that one position had.
    pub(super) widest: u64,
}

/// How far the search is with one position.
#[derive(Debug)]
pub(super) struct Progress {
    /// Where its moves begin. They run to the end of the buffer while it is the top frame.
    moves: Mark,
    /// The moves before this have known values.
    next: Mark,
    opened: bool,
    /// Only its first moves have been listed.
    is_partial: bool,
    stage: Stage,
    /// How many positions had been entered before its latest child.
    entered: u64,
}

#[derive(Debug, Default)]
pub(super) struct Search<K: Width, F> {
    walk: PostOrder<K, Progress>,
    state: State<K, F>,
}

#[derive(Debug, Default)]
struct State<K, F> {
    role: Role,
    fold: F,
    /// The moves of every frame, and the cell of each key among them.
    moves: Moves<K>,
    cells: Vec<Cell>,
    /// Scratch space.
    images: Vec<K>,
    ordering: Option<Box<Ordering<K>>>,
    glances: Option<Box<Glances>>,
    entered: u64,
    /// The position that it last finished, and the one that took most positions, with their number.
    finished: K,
    branch: (K, u64),
    counts: Counts,
}

impl<K: Width, F: Fold<K>> Search<K, F> {
    pub(super) fn new(role: Role) -> Self {
        Self { walk: PostOrder::default(), state: State { role, ..State::default() } }
    }

    /// Drops the stack and aims at `root`. Positions left open stay open.
    pub(super) fn restart(&mut self, root: K) {
        self.walk.restart(root);
        self.state.branch.1 = 0;
        self.state.moves.clear();
        self.state.cells.clear();
    }

    pub(super) fn walk(&self) -> &PostOrder<K, Progress> {
        &self.walk
    }

    /// As [`Task::branch`](crate::solve::method::Task::branch).
    pub(super) fn branch(&self) -> (K, u64) {
        self.state.branch
    }

    /// As [`Task::is_half_done`](crate::solve::method::Task::is_half_done).
    pub(super) fn is_half_done(&self) -> bool {
        let [root, second, ..] = self.walk.frames() else { return false };
        root.state.moves.keys == 0 && 2 * root.state.next.keys > second.state.moves.keys
    }

    /// Whether a position on its path has a move to a sum.
    pub(super) fn has_listed_a_sum(&self) -> bool {
        Record::all(&self.state.moves.records).any(|record| match record {
            Record::Step(Step::Turn { parts, .. }) => parts.len() != 1,
            record => matches!(record, Record::SumRay(..)),
        })
    }

    /// Takes back the marks on the positions that are still open.
    pub(super) fn close(&self, table: &PositionTable<K>) {
        for key in self.walk.path().filter(|&key| table.get(key) == Cell::OPEN) {
            table.put(key, Cell::UNKNOWN);
        }
    }

    /// Puts moves in order from now on, if that can save work. Says whether that is a change.
    pub(super) fn start_ordering(&mut self, keys: &Keys) -> bool {
        let starts = F::CUTOFF.is_some() && self.state.ordering.is_none();
        if starts {
            self.state.ordering = Some(Ordering::new(keys).into());
        }
        starts
    }

    /// Stops listing moves at one that wins from now on, where that pays.
    pub(super) fn start_glancing(&mut self) {
        if F::CUTOFF.is_some() {
            self.state.glances.get_or_insert_default();
        }
    }

    /// The positions that it has decided without listing all their moves.
    pub(super) fn decided_early(&self) -> u64 {
        self.state.glances.as_ref().map_or(0, |glances| glances.decided)
    }

    pub(super) fn gains_by_help(&self) -> bool {
        self.state.fold.gains_by_help()
    }

    /// The frames that may each still store a new key without entering a position.
    pub(super) fn debt(&self) -> u64 {
        if self.state.role == Role::Leader { 1 } else { self.walk.frames().len() as u64 }
    }

    pub(super) fn take_counts(&mut self) -> Counts {
        std::mem::take(&mut self.state.counts)
    }

    /// Searches on until the root is solved, or else says why it paused.
    pub(super) fn run(
        &mut self,
        game: &mut dyn Game<K>,
        table: &PositionTable<K>,
        limits: &Limits,
        round: Round,
    ) -> Result<Option<Pause<K>>> {
        let mut visit =
            Visit { has_symmetries: game.has_symmetries(), state: &mut self.state, game, table, round };
        Ok(self.walk.run(&mut visit, limits)?.break_value())
    }
}

/// A search, with what it borrows for one round.
struct Visit<'a, K, F> {
    state: &'a mut State<K, F>,
    game: &'a mut dyn Game<K>,
    table: &'a PositionTable<K>,
    round: Round<'a>,
    has_symmetries: bool,
}

impl<K: Width, F: Fold<K>> Visitor for Visit<'_, K, F> {
    type Node = K;
    type State = Progress;
    type Pause = Pause<K>;

    #[inline(always)]
    fn enter(&mut self, key: K, frames: &[Frame<K, Progress>]) -> Result<Entry<Progress, Pause<K>>> {
        if self.round.quota == 0 || self.round.is_over.load(Relaxed) {
            return Ok(Entry::Pause(Pause::Quota));
        }
        if self.state.is_crowded(frames) {
            if self.state.role != Role::Leader {
                return Ok(Entry::Pause(Pause::Blocked(Obstacle::Repeat)));
            }
            self.state.moves.clear();
            self.state.cells.clear();
            return Ok(Entry::Shed);
        }
        let progress = self.state.expand(key, self.game, self.table)?;
        let listed = (self.state.moves.mark().words() - progress.moves.words()) as u64;
        self.state.counts.listed += listed;
        self.state.counts.widest = self.state.counts.widest.max(listed);
        self.round.quota = self.round.quota.saturating_sub(1 + listed / WORDS_PER_POSITION);
        Ok(Entry::Entered(progress))
    }

    #[inline(always)]
    fn resume(&mut self, frame: &mut Frame<K, Progress>, depth: usize) -> Result<Next<K, Pause<K>>> {
        let Frame { node: key, state: ref mut progress } = *frame;
        loop {
            let child = match self.state.fold_moves(key, progress, depth, self.game, self.table)? {
                Cut::Decided(cell) => {
                    let next = self.state.store(key, progress, cell, self.table);
                    if self.has_symmetries && matches!(next, Next::Leave) {
                        self.store_images(key, cell)?;
                    }
                    return Ok(next);
                }
                Cut::Blocked(obstacle) => return Ok(Next::Pause(Pause::Blocked(obstacle))),
                Cut::Needs(child) => child,
            };
            if F::CUTOFF.is_some() && self.state.ordering.is_some() {
                // Putting moves in order may solve and store each of them.
                if self.round.quota < *ordering::CHOICES.end() as u64 {
                    return Ok(Next::Pause(Pause::Quota));
                }
                if self.reorder(key, progress, depth)? {
                    continue;
                }
            }
            return Ok(self.state.descend(key, progress, child, self.table));
        }
    }
}

impl<K: Width, F: Fold<K>> Visit<'_, K, F> {
    /// Gives `cell` to the images of `key` too, while the table has room.
    #[inline(never)]
    fn store_images(&mut self, key: K, cell: Cell) -> Result<()> {
        let State { images, counts, .. } = self.state;
        images.clear();
        self.game.images(key, images)?;
        for &image in images.iter().filter(|&&image| self.table.get(image) == Cell::UNKNOWN) {
            if self.round.quota > 0 && self.table.put(image, cell) == Some(Cell::UNKNOWN) {
                self.round.quota -= 1;
                counts.stored += 1;
            }
        }
        Ok(())
    }

    /// Puts the top frame's next moves in order, and says so, if that is due.
    #[inline]
    fn reorder(&mut self, key: K, progress: &mut Progress, depth: usize) -> Result<bool> {
        let State { ordering, moves, cells, fold, counts, .. } = self.state;
        let Some(ordering) = ordering.as_mut().filter(|_| depth < ordering::DEEPEST) else {
            return Ok(false);
        };
        let keys = &mut moves.keys[progress.next.keys..];
        let cells = &mut cells[progress.next.keys..];
        match progress.stage {
            Stage::Untouched if ordering.promote_killer(depth, key, keys, cells) => {
                progress.stage = Stage::KillerFirst;
                Ok(true)
            }
            Stage::KillerFirst => {
                progress.stage = Stage::KillerTried;
                Ok(false)
            }
            Stage::Untouched | Stage::KillerTried => {
                progress.stage = Stage::Sorted;
                let solved = ordering.sort(key, keys, cells, fold, self.game, self.table)?;
                counts.stored += solved;
                counts.solved += solved as i64;
                self.round.quota -= solved;
                Ok(true)
            }
            Stage::Sorted => Ok(false),
        }
    }
}

impl<K: Width, F: Fold<K>> State<K, F> {
    /// Whether the frames hold too many moves. The first frame must be outweighed by the others, or one wide
    /// position would be expanded over and over.
    #[inline]
    fn is_crowded(&self, frames: &[Frame<K, Progress>]) -> bool {
        let all = self.moves.mark().words();
        all > LIVE_WORDS
            && frames.get(1).is_some_and(|second| all > 2 * second.state.moves.words())
            && (self.role == Role::Leader || frames.len() > HELPER_FRAMES || all > HELPER_WORDS)
    }

    /// Lists the first few moves from `key` and says so, if that is worth a try.
    #[inline(always)]
    fn glance(&mut self, key: K, game: &mut dyn Game<K>, table: &PositionTable<K>) -> bool {
        let Some(length) = F::CUTOFF.and(self.glances.as_deref()).and_then(Glances::length) else {
            return false;
        };
        let first = self.moves.keys.len();
        game.first_moves(key, Side::Left, length, &mut self.moves.keys);
        table.gather(&self.moves.keys[first..], &mut self.cells);
        self.moves.keys.len() > first
    }

    /// Lists the moves from `key` and looks them all up.
    #[inline(always)]
    fn list(&mut self, key: K, game: &mut dyn Game<K>, table: &PositionTable<K>) -> Result<()> {
        let before = self.moves.mark();
        game.expand(key, Side::Left, &mut self.moves)?;
        let children = &mut self.moves.keys[before.keys..];
        if let Role::Helper(seed) = self.role {
            children.reverse();
            children
                .rotate_left((seed.wrapping_mul(key.folded() | 1) >> 32) as usize % children.len().max(1));
        }
        table.gather(children, &mut self.cells);
        table.prefetch(&self.moves.records[before.records..]);
        Ok(())
    }

    /// Lists enough of the moves from `key`, and finds how many of them are settled.
    #[inline(always)]
    fn expand(&mut self, key: K, game: &mut dyn Game<K>, table: &PositionTable<K>) -> Result<Progress> {
        self.entered += 1;
        let moves = self.moves.mark();
        let is_partial = self.glance(key, game, table);
        if !is_partial {
            self.list(key, game, table)?;
        }
        if let (Some((cutoff, _)), Some(glances)) = (F::CUTOFF, &mut self.glances)
            && glances.is_sample()
        {
            let cells = &self.cells[moves.keys..];
            glances.learn(cells.len(), cells.iter().position(|&cell| cell == cutoff));
        }
        let next = self.first_unsettled(moves);
        // A glance is too little to choose from.
        let stage = if is_partial { Stage::Sorted } else { Stage::Untouched };
        Ok(Progress { moves, next, opened: false, is_partial, stage, entered: self.entered })
    }

    /// The first of the top frame's `moves` that needs another look.
    #[inline(always)]
    fn first_unsettled(&self, moves: Mark) -> Mark {
        let cells = &self.cells[moves.keys..];
        // Most positions need no more than one of these two quick tests finds.
        let settled = match F::CUTOFF {
            Some((cutoff, _)) if cutoff.is_among(cells) => {
                cells.iter().take_while(|&&cell| cell != cutoff).count()
            }
            _ if Cell::all_solved(cells) => cells.len(),
            _ => 0,
        };
        Mark { keys: moves.keys + settled, ..moves }
    }

    /// Folds the moves of the top frame, as far as their values are known.
    #[inline(always)]
    fn fold_moves(
        &mut self,
        key: K,
        progress: &mut Progress,
        depth: usize,
        game: &mut dyn Game<K>,
        table: &PositionTable<K>,
    ) -> Result<Cut<K>> {
        let is_leader = self.role == Role::Leader;
        let needs = |child, cell| {
            if cell == Cell::OPEN && is_leader { Cut::Blocked(Obstacle::Repeat) } else { Cut::Needs(child) }
        };
        if progress.moves == self.moves.mark() {
            return F::terminal(game, key).map(Cut::Decided);
        }
        let pending = self.moves.keys[progress.next.keys..].iter().zip(&mut self.cells[progress.next.keys..]);
        for (skipped, (&child, cell)) in pending.enumerate() {
            if !cell.is_solved() {
                // Until the frame has had a child, its cells are as fresh as another look.
                if progress.opened || !is_leader {
                    *cell = table.get(child);
                }
                if !cell.is_solved() {
                    progress.next.keys += skipped;
                    return Ok(needs(child, *cell));
                }
            }
            if let Some((cutoff, decided)) = F::CUTOFF
                && *cell == cutoff
            {
                if let Some(ordering) = &mut self.ordering {
                    ordering.credit(depth, key, child, self.entered - progress.entered);
                }
                if let Some(glances) = self.glances.as_mut().filter(|_| progress.is_partial) {
                    glances.decided += 1;
                }
                return Ok(Cut::Decided(decided));
            }
        }
        if F::CUTOFF.is_some() && progress.is_partial {
            return self.fold_the_rest(key, progress, depth, game, table);
        }
        progress.next.keys = self.moves.keys.len();

        // The records from `next` on are tried first, so that each wait for a child repeats no work.
        self.fold.begin();
        let resumed = progress.next.records;
        for (mut at, end) in [(resumed, self.moves.records.len()), (progress.moves.records, resumed)] {
            while at < end {
                let (record, length) = Record::read(&self.moves.records[at..]);
                match self.fold.count(key, record, table) {
                    Ok(()) => at += length,
                    Err(Cut::Needs(child)) => {
                        progress.next.records = at;
                        return Ok(needs(child, table.get(child)));
                    }
                    Err(cut) => return Ok(cut),
                }
            }
        }
        self.fold.finish(&self.cells[progress.moves.keys..]).map(Cut::Decided)
    }

    /// Lists all the moves of a top frame whose first ones have failed, and folds them.
    #[inline(never)]
    fn fold_the_rest(
        &mut self,
        key: K,
        progress: &mut Progress,
        depth: usize,
        game: &mut dyn Game<K>,
        table: &PositionTable<K>,
    ) -> Result<Cut<K>> {
        self.moves.truncate(progress.moves);
        self.cells.truncate(progress.moves.keys);
        self.list(key, game, table)?;
        self.counts.listed += (self.moves.mark().words() - progress.moves.words()) as u64;
        (progress.next, progress.is_partial) = (self.first_unsettled(progress.moves), false);
        self.fold_moves(key, progress, depth, game, table)
    }

    /// Goes on to `child`, with `key` marked open if this search is the one that looks for repeats.
    #[inline(always)]
    fn descend(
        &mut self,
        key: K,
        progress: &mut Progress,
        child: K,
        table: &PositionTable<K>,
    ) -> Next<K, Pause<K>> {
        if !progress.opened && self.role == Role::Leader {
            let Some(old) = table.put(key, Cell::OPEN) else { return Next::Pause(Pause::Unfit(key)) };
            self.counts.stored += u64::from(old == Cell::UNKNOWN);
            // If a helper got there first, the position will be counted again.
            self.counts.solved -= i64::from(old.is_solved());
            progress.opened = true;
        }
        // A branch that came after much else has had the help of the table.
        let size = self.entered - progress.entered;
        if size > self.branch.1 && size > progress.entered {
            self.branch = (self.finished, size);
        }
        progress.entered = self.entered;
        Next::Descend(child)
    }

    /// Stores the top frame's cell, and drops its moves.
    #[inline(always)]
    fn store(
        &mut self,
        key: K,
        progress: &Progress,
        cell: Cell,
        table: &PositionTable<K>,
    ) -> Next<K, Pause<K>> {
        let Some(old) = table.put(key, cell) else { return Next::Pause(Pause::Unfit(key)) };
        self.counts.stored += u64::from(old == Cell::UNKNOWN);
        self.counts.solved += i64::from(!old.is_solved());
        self.finished = key;
        self.moves.truncate(progress.moves);
        self.cells.truncate(progress.moves.keys);
        Next::Leave
    }
}
