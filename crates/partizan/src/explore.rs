//! Walks a game, and lists its positions so that each comes after its options.

use grundy_core::{Cell, Game, KNOWN, Key, Limits, Moves, OPEN, Result, Step, Stop, Table, UNKNOWN};

use crate::NoValue;
use crate::forms::SIDES;

/// The cells from [`KNOWN`] on stand for these, and the cells after them for places in the list.
const OBSTACLES: [NoValue; 3] = [NoValue::Repeats, NoValue::ExtraTurn, NoValue::Ending];
const LISTED: Cell = KNOWN + OBSTACLES.len() as Cell;
/// A page of this many parts is worth handing to another thread, and still fits the cache.
const PAGE: usize = 1 << 14;
/// Past this many parts on a stack this deep, the frames are cut down to their keys.
const LIVE_PARTS: usize = 1 << 18;
const LIVE_FRAMES: usize = 64;

/// A stretch of the list of positions.
#[derive(Default)]
pub(crate) struct Page {
    /// For Left and then Right in each position: how many moves lead to one part, how many lead to sums,
    /// and the number of parts in each sum.
    pub counts: Vec<u32>,
    /// The places in the list of all those parts.
    pub parts: Vec<u32>,
}

/// How far a walk got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Walk {
    /// The position has this place in the list.
    Listed(u32),
    Blocked(NoValue),
    PageFull,
    QuotaSpent,
}

struct Frame {
    key: Key,
    /// Where its entries begin in the explorer's stacks. Those of the top frame run to the end.
    counts: usize,
    parts: usize,
    /// The parts before this are listed.
    next: usize,
}

pub(crate) struct Explorer {
    table: Table,
    /// How many positions are listed.
    listed: u32,
    /// The position to enter next.
    entering: Option<Key>,
    frames: Vec<Frame>,
    /// The frames under `frames`, which are expanded again when the walk is back at them.
    forgotten: Vec<Key>,
    counts: Vec<u32>,
    parts: Vec<Key>,
    /// The cell of each part, when it was last looked at.
    cells: Vec<Cell>,
    moves: Moves,
}

impl Explorer {
    pub fn new(game: &dyn Game, limits: &Limits) -> Result<Self> {
        let table = Table::new(&game.keys(), true, limits)?;
        let (frames, forgotten, counts, parts, cells, moves) = Default::default();
        Ok(Self { table, listed: 0, entering: None, frames, forgotten, counts, parts, cells, moves })
    }

    /// What an earlier walk found of `position`.
    pub fn known(&self, position: Key) -> Option<Walk> {
        match self.table.get(position) {
            UNKNOWN => None,
            OPEN => Some(Walk::Blocked(NoValue::Repeats)),
            cell @ LISTED.. => Some(Walk::Listed((cell - LISTED) as u32)),
            cell => Some(Walk::Blocked(OBSTACLES[(cell - KNOWN) as usize])),
        }
    }

    /// Aims at a position that is not known.
    pub fn begin(&mut self, position: Key) {
        self.entering = Some(position);
    }

    /// Drops the stack. Every position on it reaches the obstacle, if there was one.
    pub fn end(&mut self, obstacle: Option<NoValue>, limits: &Limits) -> Result<(), Stop> {
        let place = OBSTACLES.iter().position(|&known| Some(known) == obstacle);
        self.forget_frames();
        for key in self.forgotten.drain(..) {
            self.table.insert(key, place.map_or(UNKNOWN, |place| KNOWN + place as Cell), limits)?;
        }
        Ok(())
    }

    /// Lists positions on `page`, and takes each that it enters from `quota`.
    pub fn walk(
        &mut self,
        game: &mut dyn Game,
        page: &mut Page,
        quota: &mut u64,
        limits: &Limits,
    ) -> Result<Walk> {
        loop {
            if let Some(key) = self.entering {
                if quota.is_multiple_of(64) {
                    limits.check()?;
                }
                let Some(left) = quota.checked_sub(1) else { return Ok(Walk::QuotaSpent) };
                *quota = left;
                if let Some(obstacle) = self.enter(key, game, limits)? {
                    return Ok(Walk::Blocked(obstacle));
                }
            }
            if let Some(part) = self.unlisted_part() {
                match self.known(part) {
                    Some(blocked) => return Ok(blocked),
                    None => self.entering = Some(part),
                }
                continue;
            }
            self.leave(page, limits)?;
            if self.frames.is_empty() {
                self.entering = self.forgotten.pop();
                if self.entering.is_none() {
                    return Ok(Walk::Listed(self.listed - 1));
                }
            }
            if page.parts.len() + page.counts.len() >= PAGE {
                return Ok(Walk::PageFull);
            }
        }
    }

    /// Puts `key` on the stack, with the parts that its moves lead to.
    fn enter(&mut self, key: Key, game: &mut dyn Game, limits: &Limits) -> Result<Option<NoValue>> {
        if self.parts.len() > LIVE_PARTS && self.frames.len() > LIVE_FRAMES {
            self.forget_frames();
        }
        let first = self.parts.len();
        self.entering = None;
        self.frames.push(Frame { key, counts: self.counts.len(), parts: first, next: first });
        self.table.insert(key, OPEN, limits)?;
        for side in SIDES {
            self.moves.clear();
            game.expand(key, side, &mut self.moves)?;
            let header = self.counts.len();
            self.counts.extend([count(self.moves.keys.len())?, 0]);
            self.parts.append(&mut self.moves.keys);
            let noted = self.moves.try_for_each(|step| match step {
                Step::Turn { parts, .. } => {
                    // A ray can stand for more moves than memory holds.
                    if self.counts.len() == self.counts.capacity() {
                        limits.check().and(limits.reserve(24 * self.counts.len() as u64)).map_err(Err)?;
                    }
                    self.counts.push(count(parts.len()).map_err(Err)?);
                    parts.iter().for_each(|&part| self.parts.push(part));
                    Ok(())
                }
                Step::Again { .. } => Err(Ok(NoValue::ExtraTurn)),
                Step::End(_) => Err(Ok(NoValue::Ending)),
            });
            if let Err(cause) = noted {
                return Ok(Some(cause?));
            }
            self.counts[header + 1] = count(self.counts.len() - header - 2)?;
        }
        self.table.gather(&self.parts[first..], &mut self.cells);
        Ok(None)
    }

    /// The next part that the top frame waits for.
    fn unlisted_part(&mut self) -> Option<Key> {
        let frame = self.frames.last_mut()?;
        loop {
            frame.next += self.cells[frame.next..].iter().position(|&cell| cell < LISTED)?;
            self.cells[frame.next] = self.table.get(self.parts[frame.next]);
            if self.cells[frame.next] < LISTED {
                return Some(self.parts[frame.next]);
            }
        }
    }

    /// Moves the top frame to the list.
    fn leave(&mut self, page: &mut Page, limits: &Limits) -> Result<(), Stop> {
        let &Frame { key, counts, parts, .. } = self.frames.last().expect("a walk has a frame until it ends");
        let listed = count(self.listed as usize + 1)?;
        self.table.insert(key, LISTED + Cell::from(self.listed), limits)?;
        self.listed = listed;
        page.counts.extend(self.counts.drain(counts..));
        page.parts.extend(self.cells.drain(parts..).map(|cell| (cell - LISTED) as u32));
        self.parts.truncate(parts);
        self.frames.pop();
        Ok(())
    }

    fn forget_frames(&mut self) {
        self.forgotten.extend(self.frames.drain(..).map(|frame| frame.key));
        self.counts.clear();
        self.parts.clear();
        self.cells.clear();
    }
}

fn count(items: usize) -> Result<u32, Stop> {
    u32::try_from(items).map_err(|_| Stop::TooLarge("the game has over 2^32 positions or moves".into()))
}
