//! The memory of one position, which a turn of a loop gives back where [`Ownership`] allows.

use std::mem::offset_of;

use super::Emitter;
use crate::abi::{Context, Deopt, LENGTHS};
use crate::asm::Int;
use crate::runtime;

impl Emitter<'_> {
    /// Takes `words` words from the arena, which is emptied for each position.
    pub fn allocate(&mut self, words: Int) -> Int {
        let (at, end) =
            (self.asm.get(offset_of!(Context, arena_at)), self.asm.get(offset_of!(Context, arena_end)));
        let words = words.assuming(LENGTHS, &mut self.asm);
        let after = self.asm.offset(at, words);
        let fits = self.asm.is_not_above(after, end);
        self.asm.with_deopt(Deopt::None, |asm| asm.require(fits));
        self.asm.set(offset_of!(Context, arena_at), after);
        self.allocations += 1;
        at
    }

    /// Makes room for `capacity` words in place of the `length` at `data`, which are full, and gives their address.
    /// The last words of the arena grow where they lie.
    pub fn enlarged(&mut self, data: Int, length: Int, capacity: Int) -> Int {
        self.asm.make_cold(self.asm.block);
        let (at, end) = (self.asm.get(offset_of!(Context, arena_at)), self.asm.offset(data, length));
        let is_last = self.asm.equal(at, end);
        let (start, to_copy) = (self.asm.select(is_last, data, at), self.asm.select(is_last, 0, length));
        self.asm.set(offset_of!(Context, arena_at), start);
        let moved = self.allocate(capacity);
        self.asm.call(runtime::copy as *const (), &[data, moved, to_copy]);
        moved
    }

    /// The address of the header of a new cell.
    pub fn new_header(&mut self, words: &[Int]) -> Int {
        let header = self.stored(words);
        self.births.push((header, self.facts.ownership.now()));
        header
    }

    /// Notes that the cell with this header is given an address.
    pub fn note_keeper(&mut self, header: Int) {
        let birth = self.births.iter().find(|(made, _)| *made == header).map(|&(_, birth)| birth);
        self.facts.ownership.note_keeper(birth);
    }

    /// Gives back all that was taken from `mark` on. Checked code spoils it instead, and never uses it again.
    pub(super) fn release(&mut self, mark: Int) {
        if self.asm.is_checked() {
            self.asm.call(runtime::poison as *const (), &[self.asm.context, mark]);
        } else {
            self.asm.set(offset_of!(Context, arena_at), mark);
        }
    }
}
