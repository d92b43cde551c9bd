//! Sets that the code changes, of small integers or of cells `(row, column)`. Beside its members such a set has a
//! bit for each, so that a test is one load, and adding one need not keep the others in order.
//!
//! ```text
//! header   | members | length | capacity | is unsorted | bits 0 to 255 | bit for all other members |
//! ```

use super::val::{Seq, Val};
use super::{Emitter, Flow};
use crate::abi::{Bounds, Kind, Ty};
use crate::asm::Int;
use crate::runtime;

const IS_UNSORTED: i64 = 3;
const BITS: i64 = 4;
/// The words that such a set has after the header of a list.
pub const FILE_WORDS: usize = 6;
/// A board of up to this many rows and columns has a bit for each cell.
const SIDE: i64 = 16;
/// The bit of every member that has none of its own.
pub const SHARED_BIT: i64 = SIDE * SIDE;

impl Emitter<'_> {
    /// Whether the sets of `kind` have bits.
    pub fn is_filed(&mut self, kind: Kind) -> bool {
        let Kind::Set(site) = kind else { return false };
        let facts = self.facts.site(site);
        facts.is_inspected
            && match &facts.item.ty {
                Ty::Row(Kind::Tuple, cell) => matches!(cell[..], [Ty::Int(_), Ty::Int(_)]),
                item => matches!(item, Ty::Int(_)),
            }
    }

    /// The bit of `member` in the sets of `kind`, if those have bits and it is of their members' type.
    pub fn bit_for(&mut self, kind: Kind, member: &Val) -> Option<Int> {
        let site = kind.site().filter(|_| self.is_filed(kind))?;
        let has_cells = matches!(self.facts.site(site).item.ty, Ty::Row(Kind::Tuple, _));
        let (bit, is_own) = match (member, member.numbers().as_deref()) {
            (&Val::Int(n), _) if !has_cells => (n, self.asm.is_below(n, SHARED_BIT)),
            (_, Some(&[row, column])) if has_cells && member.kind() == Some(Kind::Tuple) => {
                let (both, first) = (self.asm.or(row, column), self.asm.wrapping_mul(row, SIDE));
                (self.asm.wrapping_add(first, column), self.asm.is_below(both, SIDE))
            }
            _ => return None,
        };
        Some(self.asm.select(is_own, bit, SHARED_BIT).assuming(Bounds::new(0, SHARED_BIT), &mut self.asm))
    }

    /// 1 if the set at `header` has `bit`, else 0.
    pub fn has_bit(&mut self, header: Int, bit: Int) -> Int {
        let (word, place) = self.asm.divide(bit, 64);
        let address = self.asm.offset(header, word);
        let bits = self.asm.load(address, BITS, Bounds::ALL);
        let shifted = self.asm.shift_right(bits, place);
        self.asm.and(shifted, 1)
    }

    /// Notes that `member` has joined the set at `header`, or has left it. The shared bit is never cleared.
    pub fn refile(&mut self, kind: Kind, header: Int, member: &Val, has_joined: bool) {
        let Some(bit) = self.bit_for(kind, member) else { return };
        let (word, place) = self.asm.divide(bit, 64);
        let changes = if has_joined { true.into() } else { self.asm.less(bit, SHARED_BIT) };
        let (address, mask) = (self.asm.offset(header, word), self.asm.wrapping_shl(changes, place));
        let old = self.asm.load(address, BITS, Bounds::ALL);
        let new = if has_joined { self.asm.or(old, mask) } else { self.asm.xor(old, mask) };
        self.asm.store(address, BITS, new);
    }

    /// Gives each member of a new set its bit.
    pub fn file_all(&mut self, header: Int, members: &Seq) -> Flow {
        let file = |this: &mut Self, at, []: [Int; 0]| {
            let member = this.load(members.data, at, &members.item);
            this.refile(members.kind, header, &member, true);
            Ok([])
        };
        self.fold(members.length, [], file).map(drop)
    }

    pub fn mark_unsorted(&mut self, header: Int) {
        self.asm.store(header, IS_UNSORTED, 1);
    }

    /// Puts `members`, those of the container at `header`, in order if they may not be.
    pub(super) fn sort_if_filed(&mut self, header: Int, members: &Seq) {
        if self.is_filed(members.kind) {
            let is_unsorted = self.asm.load(header, IS_UNSORTED, Bounds::BIT);
            let order = self.constants.describe(members.item.clone());
            self.asm.seldom(is_unsorted, |asm| {
                asm.call(runtime::sort as *const (), &[order, members.data, members.length]);
                asm.store(header, IS_UNSORTED, 0);
            });
        }
    }
}
