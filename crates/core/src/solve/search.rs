//! Depth-first search on an explicit stack, for any [`Valuation`].

use super::ordering::{self, Ordering, Stage};
use crate::moves::{Mark, Record};
use crate::table::{Cell, KNOWN, OPEN, Table, UNKNOWN};
use crate::{Game, Key, Limits, Moves, Result, Side, Stop};

/// Past this many words of moves, the frames below are cut down to their keys.
const LIVE_WORDS: usize = 1 << 18;
/// A helper gives up instead, once play is this deep as well.
const HELPER_FRAMES: usize = 64;
/// A line of play longer than this most likely never ends, and would otherwise fill all memory to show it.
const LONGEST_PLAY: usize = 100_000_000;
const CHECK_EVERY: u64 = 64;

/// Why a search cannot value a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    /// Play can repeat a position, or reach one that is known to have no value.
    Repeat,
    /// A move is of a kind that this value is not defined over.
    Move,
}

/// What a move that is not plain says of its position.
pub(super) enum Finding {
    Counted,
    /// The position has this cell, whatever its other moves are.
    Decides(Cell),
    Needs(Key),
    Blocked(Obstacle),
}

/// The value of `$key`, or else a return of [`Finding::Needs`].
macro_rules! value_of {
    ($table:expr, $key:expr) => {
        match $table.get($key).checked_sub($crate::table::KNOWN) {
            Some(value) => value,
            None => return $crate::solve::search::Finding::Needs($key),
        }
    };
}
pub(super) use value_of;

/// A way to fold the values after each move into the value before them.
pub(super) trait Valuation {
    /// A plain move to the first cell gives its position the second, whatever the other moves are.
    const CUTOFF: Option<(Cell, Cell)> = None;

    fn begin(&mut self);

    /// Counts a move that is not plain. Counting one twice does no harm.
    fn count(&mut self, from: Key, record: Record, table: &Table) -> Finding;

    /// The cell of a position that has moves, given the cells after its plain ones.
    fn finish(&mut self, cells: &[Cell]) -> Result<Cell>;

    /// The cell of a position that has no move.
    fn stuck(game: &mut dyn Game, position: Key) -> Result<Cell>;
}

/// Why [`Search::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    Solved,
    /// It has entered as many positions as it was allowed.
    Quota,
    /// The table must be enlarged for this key.
    Unfit(Key),
    Blocked(Obstacle),
}

#[derive(Debug)]
struct Frame {
    key: Key,
    /// Where its moves begin. They run to the end of the buffer while it is the top frame.
    moves: Mark,
    /// The moves before this have known values.
    next: Mark,
    opened: bool,
    stage: Stage,
    /// How many positions had been entered before its latest child.
    entered: u64,
}

/// How a search takes part in a round of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It marks its positions open, and so notices repeats.
    Leader,
    /// It only adds values. It tries moves in another order, drawn from this seed, to keep out of the
    /// others' way, and gives up where play is long or repeats.
    Helper(u64),
}

#[derive(Debug)]
pub(super) struct Search {
    role: Role,
    /// The next position to enter.
    entering: Option<Key>,
    entered: u64,
    frames: Vec<Frame>,
    /// The frames under `frames`, which are expanded again when the search is back at them.
    forgotten: Vec<Key>,
    moves: Moves,
    /// The cell of each key in `moves`.
    cells: Vec<Cell>,
    pub(super) ordering: Option<Box<Ordering>>,
    /// Keys that this search was first to store, and to solve, since the counts were last taken.
    pub(super) stored: u64,
    pub(super) solved: u64,
}

enum Next {
    Enter(Key),
    Leave(Cell),
    Blocked(Obstacle),
}

impl Search {
    pub(super) fn new(role: Role) -> Self {
        Self {
            role,
            entering: None,
            entered: 0,
            frames: Vec::new(),
            forgotten: Vec::new(),
            moves: Moves::default(),
            cells: Vec::new(),
            ordering: None,
            stored: 0,
            solved: 0,
        }
    }

    /// Drops the stack and aims at `root`. Positions left open stay open.
    pub(super) fn restart(&mut self, root: Key) {
        self.frames.clear();
        self.forgotten.clear();
        self.moves.clear();
        self.cells.clear();
        self.entering = Some(root);
    }

    /// The line of play from the root to where the search stands.
    pub(super) fn path(&self) -> impl DoubleEndedIterator<Item = Key> {
        self.forgotten.iter().copied().chain(self.frames.iter().map(|frame| frame.key)).chain(self.entering)
    }

    /// Takes back the marks on the positions that are still open.
    pub(super) fn close(&self, table: &Table) {
        for key in self.path().filter(|&key| table.get(key) == OPEN) {
            table.put(key, UNKNOWN);
        }
    }

    /// Searches on, entering at most `quota` positions, and fewer if `called_off` says so.
    pub(super) fn run<V: Valuation>(
        &mut self,
        valuation: &mut V,
        game: &mut dyn Game,
        table: &Table,
        limits: &Limits,
        mut quota: u64,
        called_off: &dyn Fn() -> bool,
    ) -> Result<Pause> {
        loop {
            if let Some(key) = self.entering {
                self.entered += 1;
                let is_due = self.entered.is_multiple_of(CHECK_EVERY);
                if is_due {
                    limits.check()?;
                }
                if quota == 0 || (is_due && called_off()) {
                    return Ok(Pause::Quota);
                }
                quota -= 1;
                if self.is_crowded() {
                    if self.role != Role::Leader {
                        return Ok(Pause::Blocked(Obstacle::Repeat));
                    }
                    if self.forgotten.len() > LONGEST_PLAY {
                        return Err(
                            Stop::TooLarge("play has gone on for over 100 million moves".into()).into()
                        );
                    }
                    self.forgotten.extend(self.frames.iter().map(|frame| frame.key));
                    self.frames.clear();
                    self.moves.clear();
                    self.cells.clear();
                }
                self.enter::<V>(key, game, table)?;
            }
            let next = self.advance(valuation, game, table)?;
            if V::CUTOFF.is_some() && matches!(next, Next::Enter(_)) && self.ordering.is_some() {
                if quota < *ordering::CHOICES.end() as u64 {
                    return Ok(Pause::Quota);
                }
                if let Some(solved) = self.reorder(valuation, game, table)? {
                    (self.stored, self.solved, quota) =
                        (self.stored + solved, self.solved.wrapping_add(solved), quota - solved);
                    continue;
                }
            }
            let frame = self.frames.last_mut().expect("a search that is not solved has a frame");
            match next {
                Next::Blocked(obstacle) => return Ok(Pause::Blocked(obstacle)),
                Next::Enter(child) => {
                    if !frame.opened && self.role == Role::Leader {
                        let Some(old) = table.put(frame.key, OPEN) else {
                            return Ok(Pause::Unfit(frame.key));
                        };
                        self.stored += u64::from(old == UNKNOWN);
                        // A helper got there first, and the position will be counted again.
                        self.solved = self.solved.wrapping_sub(u64::from(old >= KNOWN));
                        frame.opened = true;
                    }
                    (self.entering, frame.entered) = (Some(child), self.entered);
                }
                Next::Leave(cell) => {
                    let Some(old) = table.put(frame.key, cell) else { return Ok(Pause::Unfit(frame.key)) };
                    self.stored += u64::from(old == UNKNOWN);
                    self.solved = self.solved.wrapping_add(u64::from(old < KNOWN));
                    self.moves.truncate(frame.moves);
                    self.cells.truncate(frame.moves.keys);
                    self.frames.pop();
                    if self.frames.is_empty() {
                        self.entering = self.forgotten.pop();
                        if self.entering.is_none() {
                            return Ok(Pause::Solved);
                        }
                    }
                }
            }
        }
    }

    /// The moves from the root to the top frame.
    #[inline]
    fn depth(&self) -> usize {
        self.forgotten.len() + self.frames.len() - 1
    }

    /// Whether the frames hold too many moves. The first frame must be outweighed by the others, or one wide
    /// position would be expanded over and over.
    #[inline]
    fn is_crowded(&self) -> bool {
        let words = |mark: Mark| mark.keys + mark.records;
        let all = words(self.moves.mark());
        all > LIVE_WORDS
            && self.frames.get(1).is_some_and(|second| all > 2 * words(second.moves))
            && (self.role == Role::Leader || self.frames.len() > HELPER_FRAMES)
    }

    /// The frames that may each still store a new key without entering a position.
    pub(super) fn debt(&self) -> u64 {
        if self.role == Role::Leader { 1 } else { self.frames.len() as u64 }
    }

    #[inline]
    fn enter<V: Valuation>(&mut self, key: Key, game: &mut dyn Game, table: &Table) -> Result<()> {
        let moves = self.moves.mark();
        game.expand(key, Side::Left, &mut self.moves)?;
        let children = &mut self.moves.keys[moves.keys..];
        if let Role::Helper(seed) = self.role {
            children.reverse();
            children.rotate_left((seed.wrapping_mul(key | 1) >> 32) as usize % children.len().max(1));
        }
        table.gather(children, &mut self.cells);
        table.prefetch(&self.moves.records[moves.records..]);
        let (mut next, cells) = (moves, &self.cells[moves.keys..]);
        // Neither of these has a branch for each cell, and most positions need no more than they find.
        next.keys += match V::CUTOFF {
            Some((cutoff, _)) if cells.iter().fold(false, |any, &cell| any | (cell == cutoff)) => {
                cells.iter().position(|&cell| cell == cutoff).unwrap_or(0)
            }
            _ if cells.iter().fold(0, |bits, cell| bits | cell.wrapping_sub(KNOWN)) >> 63 == 0 => cells.len(),
            _ => 0,
        };
        self.frames.push(Frame {
            key,
            moves,
            next,
            opened: false,
            stage: Stage::Untouched,
            entered: self.entered,
        });
        self.entering = None;
        Ok(())
    }

    /// Puts the top frame's next moves in order, if that is due, and then gives the positions that it solved.
    fn reorder<V: Valuation>(
        &mut self,
        valuation: &mut V,
        game: &mut dyn Game,
        table: &Table,
    ) -> Result<Option<u64>> {
        let depth = self.depth();
        let (Some(ordering), Some(frame), ..ordering::DEEPEST) =
            (&mut self.ordering, self.frames.last_mut(), depth)
        else {
            return Ok(None);
        };
        let (keys, cells) = (&mut self.moves.keys[frame.next.keys..], &mut self.cells[frame.next.keys..]);
        let (stage, solved) = match frame.stage {
            Stage::Untouched if ordering.promote_killer(depth, frame.key, keys, cells) => {
                (Stage::KillerFirst, Some(0))
            }
            Stage::KillerFirst => (Stage::KillerTried, None),
            Stage::Sorted => (Stage::Sorted, None),
            _ => (Stage::Sorted, Some(ordering.sort(frame.key, (keys, cells), valuation, game, table)?)),
        };
        frame.stage = stage;
        Ok(solved)
    }

    /// Works on the top frame until it is solved or needs another position.
    #[inline]
    fn advance<V: Valuation>(
        &mut self,
        valuation: &mut V,
        game: &mut dyn Game,
        table: &Table,
    ) -> Result<Next> {
        let depth = self.depth();
        let frame = self.frames.last_mut().expect("a search that is not solved has a frame");
        let descend = |key, cell| match (cell, self.role) {
            (OPEN, Role::Leader) => Next::Blocked(Obstacle::Repeat),
            _ => Next::Enter(key),
        };
        if frame.moves == self.moves.mark() {
            return Ok(Next::Leave(V::stuck(game, frame.key)?));
        }
        let pending = self.moves.keys[frame.next.keys..].iter().zip(&mut self.cells[frame.next.keys..]);
        for (skipped, (&key, cell)) in pending.enumerate() {
            if *cell < KNOWN {
                // Until the frame has had a child, its cells are as fresh as another look.
                if frame.opened || self.role != Role::Leader {
                    *cell = table.get(key);
                }
                if *cell < KNOWN {
                    frame.next.keys += skipped;
                    return Ok(descend(key, *cell));
                }
            }
            if let Some((cutoff, decided)) = V::CUTOFF
                && *cell == cutoff
            {
                if let Some(ordering) = &mut self.ordering {
                    ordering.credit(depth, frame.key, key, self.entered - frame.entered);
                }
                return Ok(Next::Leave(decided));
            }
        }
        frame.next.keys = self.moves.keys.len();

        // The records from `next` on are tried first, so that each wait for a child repeats no work.
        valuation.begin();
        let resumed = frame.next.records;
        for (mut at, end) in [(resumed, self.moves.records.len()), (frame.moves.records, resumed)] {
            while at < end {
                let (record, length) = Record::read(&self.moves.records[at..]);
                match valuation.count(frame.key, record, table) {
                    Finding::Counted => at += length,
                    Finding::Decides(cell) => return Ok(Next::Leave(cell)),
                    Finding::Blocked(obstacle) => return Ok(Next::Blocked(obstacle)),
                    Finding::Needs(key) => {
                        frame.next.records = at;
                        return Ok(descend(key, table.get(key)));
                    }
                }
            }
        }
        valuation.finish(&self.cells[frame.moves.keys..]).map(Next::Leave)
    }
}
