//! Constant sets and dictionaries of cells, such as the walls of a maze. A table over the box that they lie in has
//! the place of each, so that a look-up is one load.

use super::Emitter;
use super::val::{Seq, Val};
use crate::abi::{Bounds, Kind, Ty};
use crate::asm::Int;
use crate::runtime;

/// The table may have so many entries, or so many for each member.
const SMALL_GRID: u64 = 1 << 16;
const ENTRIES_EACH: u64 = 8;

/// The range of each coordinate of a `ty`, if it is an integer, or a row of them of this `kind`.
fn ranges(ty: &Ty, kind: Option<Kind>) -> Option<Vec<Bounds>> {
    let range = |ty: &Ty| if let &Ty::Int(bounds) = ty { Some(bounds) } else { None };
    match ty {
        Ty::Row(own @ (Kind::Tuple | Kind::Str), items) if kind == Some(*own) => {
            items.iter().map(range).collect()
        }
        _ => range(ty).filter(|_| kind.is_none()).map(|only| vec![only]),
    }
}

impl Emitter<'_> {
    /// The place of `wanted` among the `members`, or -1; if they are constants that lie close, and it is like them.
    pub fn place_in_grid(&mut self, members: &Seq, wanted: &Val) -> Option<Int> {
        let (address, length) = (members.data.constant()?, members.length.constant()?);
        let coordinates = wanted.numbers().or_else(|| Some(vec![wanted.whole()?]))?;
        let ranges =
            ranges(&members.item, wanted.kind()).filter(|ranges| ranges.len() == coordinates.len())?;
        let side = |range: &Bounds| range.high.abs_diff(range.low).saturating_add(1);
        let size = ranges.iter().map(side).fold(1, u64::saturating_mul);
        (size <= SMALL_GRID.max(ENTRIES_EACH * length as u64).min(u32::MAX.into())).then_some(())?;
        let table = self.constants.made_once(("grid", address, length), |constants| {
            let words = constants.data.words_at(address as usize, length as usize)?;
            let mut table = vec![0_u64; size as usize / 2 + 1];
            let entries: &mut [u32] = bytemuck::cast_slice_mut(&mut table);
            for (&word, place) in words.iter().zip(1..) {
                #[allow(unsafe_code)]
                // SAFETY: it is the copy of an object as a word of that type, and lasts as long as the data.
                let numbers = unsafe { runtime::coordinates(&members.item, &word) };
                let step =
                    |at: u64, (&n, range): (&u64, &Bounds)| at * side(range) + (n as i64).abs_diff(range.low);
                entries[numbers.iter().zip(&ranges).fold(0, step) as usize] = place;
            }
            Some(table)
        })?;

        let (mut at, mut is_inside) = (Int::from(0), Int::from(true));
        for (&number, range) in coordinates.iter().zip(&ranges) {
            let (offset, side) = (self.asm.wrapping_sub(number, range.low), side(range) as i64);
            let (fits, first) = (self.asm.is_below(offset, side), self.asm.wrapping_mul(at, side));
            (at, is_inside) = (self.asm.wrapping_add(first, offset), self.asm.and(is_inside, fits));
        }
        // The entry past the box is empty.
        let at = self.asm.select(is_inside, at, size as i64);
        let offset = self.asm.wrapping_mul(at, size_of::<u32>() as i64);
        let entry = self.asm.wrapping_add(table, offset);
        let place = self.asm.load_bytes(4, entry, 0, Bounds::new(0, length));
        Some(self.asm.wrapping_sub(place, 1))
    }
}
