//! A table that is an array: the key is the index.
#![allow(clippy::useless_conversion, reason = "one body serves every width of cell")]

use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

use super::Cell;
use super::pages::{Advice, Atomic, HUGE_PAGE, Pages, prefetch};
use crate::saturating_usize;
use crate::{Key, Limits, Stop, Width};

/// One [`Cell`] for each key below a bound, in as few bytes as the largest needs.
#[derive(Debug)]
pub struct Dense {
    pages: Pages,
    bound: u64,
    width: u32,
    /// If most of its cells may stay unknown, a flag for each [run](Self::RUN) that has been written to. Its pages
    /// are then small, and to read the others would take far longer than filling it did.
    used: Option<Pages>,
}

/// Runs `$body` with `$cells` as a slice of the table's own width, so that loops are compiled for each.
macro_rules! with_cells {
    ($dense:expr, |$cells:ident| $body:expr) => {
        match $dense.width {
            1 => with_cells!(AtomicU8, $dense, $cells, $body),
            2 => with_cells!(AtomicU16, $dense, $cells, $body),
            4 => with_cells!(AtomicU32, $dense, $cells, $body),
            _ => with_cells!(AtomicU64, $dense, $cells, $body),
        }
    };
    ($atomic:ty, $dense:expr, $cells:ident, $body:expr) => {{
        let $cells = $dense.pages.view::<$atomic>();
        $body
    }};
}

impl Dense {
    /// Empty cells are passed over so many at a time.
    pub const RUN: u64 = 1 << 10;

    pub(super) fn new(bound: u64, width: u32, limits: &Limits) -> Result<Self, Stop> {
        let pages = Pages::zeroed(bound.saturating_mul(width.into()), limits)?;
        Ok(Self { pages, bound, width, used: None })
    }

    pub(super) fn sparse(bound: u64, width: u32, limits: &Limits) -> Result<Self, Stop> {
        Ok(Self {
            pages: Pages::sparse(bound.saturating_mul(width.into()), limits)?,
            bound,
            width,
            used: Some(Pages::sparse(bound.div_ceil(Self::RUN), limits)?),
        })
    }

    /// An array whose cells' bits are plain counts, of up to `most`.
    pub(crate) fn for_counts(bound: u64, most: u64, limits: &Limits) -> Result<Self, Stop> {
        Self::new(bound, Self::width_for(Cell::from_bits(most)), limits)
    }

    pub(super) fn is_sparse(&self) -> bool {
        self.used.is_some()
    }

    /// The flags of a sparse array's runs, for generated code. It must set a run's to 1 as it writes there.
    pub fn flags_of_runs(&self) -> Option<*mut u8> {
        self.used.as_ref().map(Pages::address)
    }

    #[inline(always)]
    fn note_use(&self, key: Key) {
        // Threads would else fight over the line of the flag.
        if let Some(flag) =
            self.used.as_ref().map(|used| &used.view::<AtomicU8>()[(key / Self::RUN) as usize])
            && flag.load(Relaxed) == 0
        {
            flag.store(1, Relaxed);
        }
    }

    /// The bytes that it takes to hold `cell`.
    pub(super) fn width_for(cell: Cell) -> u32 {
        ((cell.bits() | 1).ilog2() / 8 + 1).next_power_of_two()
    }

    /// Every key below this has a cell.
    #[inline]
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// The bytes in a cell: 1, 2, 4 or 8.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The first cell, for generated code. Other threads may use the cells meanwhile, so each must be
    /// read and written whole.
    pub fn address(&self) -> *mut u8 {
        self.pages.address()
    }

    /// The [bits](Cell::bits) of the cell of `key`, as generated code sees them.
    #[inline]
    pub fn get(&self, key: Key) -> u64 {
        with_cells!(self, |cells| cells
            .get(saturating_usize(key))
            .map_or(0, |cell| cell.load(Relaxed).into()))
    }

    /// Visits the solved keys, with their cells, until `visit` fails.
    #[inline]
    pub(super) fn try_for_each<E>(&self, mut visit: impl FnMut(Key, Cell) -> Result<(), E>) -> Result<(), E> {
        with_cells!(self, |cells| self.used_runs().try_for_each(|run| {
            let own = cells[run.clone()].iter().map(|cell| Cell::from_bits(cell.load(Relaxed).into()));
            let mut solved = (run.start as Key..).zip(own).filter(|(_, cell)| cell.is_solved());
            solved.try_for_each(|(key, cell)| visit(key, cell))
        }))
    }

    /// Short runs of keys, outside which every cell is unknown.
    fn used_runs(&self) -> impl Iterator<Item = Range<usize>> {
        let (bound, length) = (self.bound as usize, Self::RUN as usize);
        let flags = self.used.as_ref().map(Pages::view::<AtomicU8>);
        let flagged = (0..bound.div_ceil(length))
            .filter(move |&run| flags.is_none_or(|flags| flags[run].load(Relaxed) != 0));
        flagged.map(move |run| run * length..bound.min((run + 1) * length)).filter(|run| {
            with_cells!(self, |cells| cells[run.clone()].iter().fold(0, |any, cell| any | cell.load(Relaxed))
                != 0)
        })
    }

    #[inline]
    pub(super) fn gather(&self, keys: &[impl Width], into: &mut Vec<Cell>) {
        with_cells!(self, |cells| into.extend(keys.iter().map(|key| {
            Cell::from_bits(
                cells.get(saturating_usize(key.index())).map_or(0, |cell| cell.load(Relaxed).into()),
            )
        })));
    }

    /// Stores `cell` and returns the one that it replaces, unless the key or the cell is too large.
    #[inline(always)]
    pub(crate) fn put(&self, key: Key, cell: Cell, is_shared: bool) -> Option<Cell> {
        if key >= self.bound {
            return None;
        }
        self.note_use(key);
        with_cells!(self, |cells| {
            let old = cells[key as usize].replace(cell.bits().try_into().ok()?, is_shared);
            Some(Cell::from_bits(old.into()))
        })
    }

    /// Takes `less` from the count of `key`, or all that is left, and says whether that ended it. Of all the threads
    /// that do so, one is told.
    #[inline]
    pub(crate) fn count_down(&self, key: Key, less: u64, is_shared: bool) -> bool {
        with_cells!(self, |counts| {
            let (count, lowered) = (&counts[key as usize], |old| u64::from(old).saturating_sub(less) as _);
            let old = if is_shared {
                count.fetch_update(Relaxed, Relaxed, |old| (old != 0).then(|| lowered(old))).unwrap_or(0)
            } else {
                count.replace(lowered(count.load(Relaxed)), false)
            };
            (1..=less).contains(&u64::from(old))
        })
    }

    /// Starts to load the cell of `key`.
    #[inline]
    pub(crate) fn prefetch(&self, key: Key) {
        with_cells!(self, |cells| _ = cells.get(saturating_usize(key)).inspect(|&cell| prefetch(cell)));
    }

    /// The cells in a huge page.
    pub(crate) fn page(&self) -> u64 {
        HUGE_PAGE as u64 / u64::from(self.width)
    }

    /// Has the system supply the memory of the cells in `keys` now, rather than at their first use.
    pub(crate) fn populate(&self, keys: Range<Key>) {
        self.pages.advise(Advice::Populate, self.bytes_of(keys));
    }

    /// Frees the memory of `keys`, which are whole [pages](Self::page). Their cells may become unknown.
    pub(crate) fn forget(&self, keys: Range<Key>) {
        self.pages.advise(Advice::Release, self.bytes_of(keys));
    }

    fn bytes_of(&self, keys: Range<Key>) -> Range<usize> {
        let byte = |key: Key| (key.min(self.bound) * u64::from(self.width)) as usize;
        byte(keys.start)..byte(keys.end)
    }

    /// A copy with room for more keys or larger cells. Pages that hold nothing stay untouched.
    pub(super) fn enlarged(&self, bound: u64, width: u32, limits: &Limits) -> Result<Self, Stop> {
        let larger = if self.is_sparse() { Self::sparse } else { Self::new }(bound, width, limits)?;
        Ok(self.copied_to(larger))
    }

    /// A copy in huge pages. Those cannot take the place of small ones where any is in use.
    pub(super) fn in_huge_pages(&self, limits: &Limits) -> Result<Self, Stop> {
        Ok(self.copied_to(Self::new(self.bound, self.width, limits)?))
    }

    fn copied_to(&self, larger: Self) -> Self {
        with_cells!(self, |old| with_cells!(larger, |new| {
            for run in self.used_runs() {
                larger.note_use(run.start as Key);
                run.for_each(|key| new[key].store(old[key].load(Relaxed) as _, Relaxed));
            }
        }));
        larger
    }
}
