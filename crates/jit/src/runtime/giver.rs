//! What a hot loop has left in its cells, given back to the interpreter's lists. Long ones are packed.

use std::rc::Rc;

use grundy_core::Limits;
use grundy_interpreter::{List, Numbers, Object, Packed, Row, Rows};

use super::exchange::{Copied, Header};
use super::objects::Builder;
use super::words::items_at;
use crate::abi::{Kind, Ty};

/// What a cell is known to stand for. Once the code has run, this takes the place of its capacity.
#[derive(Clone, Copy)]
enum Mark {
    /// The list at this index.
    List(usize),
    /// A row that has been packed into the list at the index `table`.
    Row { table: usize, row: usize },
}

impl Mark {
    const LIST: u64 = 1 << 63;
    const ROW: u64 = 1 << 62;
    /// An arena has room for fewer cells than these bits count.
    const ROW_BITS: u32 = 31;

    unsafe fn on(header: Header) -> Option<Self> {
        // SAFETY: the caller's promise that the cell is live.
        match unsafe { header.add(2).read() } {
            word @ Self::LIST.. => Some(Self::List((word - Self::LIST) as usize)),
            word @ Self::ROW.. => Some(Self::Row {
                table: ((word - Self::ROW) >> Self::ROW_BITS) as usize,
                row: (word % (1 << Self::ROW_BITS)) as usize,
            }),
            _ => None,
        }
    }

    unsafe fn put_on(self, header: Header) {
        let word = match self {
            Self::List(index) => Self::LIST + index as u64,
            Self::Row { table, row } => Self::ROW + ((table as u64) << Self::ROW_BITS) + row as u64,
        };
        // SAFETY: the caller's promise that the cell is live.
        unsafe { header.add(2).write(word) }
    }
}

unsafe fn words_of<'w>(header: Header) -> &'w [u64] {
    // SAFETY: the caller's promise that the cell is live.
    unsafe { std::slice::from_raw_parts(*header as *const u64, *header.add(1) as usize) }
}

/// Whether words of `ty` are bools, if they are numbers.
fn are_bools(ty: &Ty) -> Option<bool> {
    matches!(ty, Ty::Never | Ty::Int(_) | Ty::Bool(_)).then_some(matches!(ty, Ty::Bool(_)))
}

/// Makes objects of a hot loop's words. For each of its methods, the cells must be live, and all words of the types
/// that they are said to have, in which each list is a cell.
pub struct Giver<'t, 'b> {
    lists: Vec<(Rc<List>, Header, &'t Ty)>,
    builder: Builder<'b>,
    limits: &'b Limits,
}

impl<'t, 'b> Giver<'t, 'b> {
    /// Brings each list that was `copied` up to date with its cell.
    pub unsafe fn new(copied: Copied<'t>, builder: Builder<'b>, limits: &'b Limits) -> Self {
        let mut giver = Self { lists: copied.lists, builder, limits };
        // SAFETY: the caller's promise.
        unsafe {
            for (index, &(_, header, _)) in giver.lists.iter().enumerate() {
                Mark::List(index).put_on(header);
            }
            (0..giver.lists.len()).for_each(|index| giver.refill(index));
        }
        giver
    }

    /// Adds the items of the tuple `word` to `list`, if they can be packed with those that it has.
    pub unsafe fn pack_into(&mut self, list: &Rc<List>, ty: &'t Ty, word: u64) -> Option<()> {
        let Ty::Seq(Kind::Tuple, _, item) = ty else { return None };
        let earlier = list.borrow().clone();
        self.lists.push((list.clone(), Header::default(), item));
        // SAFETY: the caller's promise.
        unsafe { self.pack(self.lists.len() - 1, &earlier, items_at(ty, word), Packed::LEAST) }
    }

    /// Gives a list the items of its cell. It is not touched if it has those, since others may be watching it.
    unsafe fn refill(&mut self, index: usize) {
        let (list, header, item) = self.lists[index].clone();
        // SAFETY: the caller's promise.
        let words = unsafe { words_of(header) };
        let least = match list.packed() {
            Some(_) => Some(0),
            None => (list.length() != words.len()).then_some(Packed::LEAST),
        };
        // SAFETY: as above.
        if least.and_then(|least| unsafe { self.pack(index, &[], words, least) }).is_some() {
            return;
        }
        let kept = list
            .borrow()
            .iter()
            .zip(words)
            .take_while(|&(old, &word)| {
                // SAFETY: as above.
                let new = unsafe { self.object(item, word) };
                match (old, &new) {
                    (Object::List(old), Object::List(new)) => Rc::ptr_eq(old, new),
                    (Object::Int(old), Object::Int(new)) => old == new,
                    (Object::Bool(old), Object::Bool(new)) => old.get() == new.get(),
                    _ => old.freeze().is_ok_and(|old| new.freeze().is_ok_and(|new| old == new)),
                }
            })
            .count();
        if kept < words.len().max(list.length()) {
            let mut items = list.borrow_mut();
            items.truncate(kept);
            items.reserve_exact(words.len() - kept);
            // SAFETY: as above.
            items.extend(words[kept..].iter().map(|&word| unsafe { self.object(item, word) }));
        }
    }

    /// Packs the list at `index` with the `earlier` items and then `words`, if those are numbers or lists of numbers,
    /// and are at `least` so many in all.
    unsafe fn pack(&mut self, index: usize, earlier: &[Object], words: &[u64], least: usize) -> Option<()> {
        let (list, _, item) = self.lists[index].clone();
        if let Ty::Seq(Kind::List(_), _, number) = item {
            // SAFETY: the caller's promise.
            return unsafe { self.pack_rows(index, earlier, words, are_bools(number)?, least) };
        }
        let (length, are_bools) = (earlier.len() + words.len(), are_bools(item)?);
        (length >= least).then_some(())?;
        if earlier.is_empty() && list.overwrite(words, are_bools).is_some() {
            return Some(());
        }
        let mut numbers = Numbers::zeroed(length, are_bools, self.limits).ok()?;
        let (first, rest) = numbers.words_mut()?.split_at_mut(earlier.len());
        for (place, object) in first.iter_mut().zip(earlier) {
            *place = Numbers::word_of(object).filter(|&(_, is_bool)| is_bool == are_bools)?.0;
        }
        rest.copy_from_slice(words);
        list.repack(Packed::Numbers(numbers));
        Some(())
    }

    unsafe fn pack_rows(
        &mut self,
        table: usize,
        earlier: &[Object],
        cells: &[u64],
        are_bools: bool,
        least: usize,
    ) -> Option<()> {
        let (list, _, ty) = self.lists[table].clone();
        let headers = cells.iter().map(|&cell| cell as Header);
        // SAFETY: the caller's promise.
        unsafe {
            let unmarked = headers.clone().filter(|&header| Mark::on(header).is_none());
            let numbers =
                unmarked.fold(0_usize, |total, header| total.saturating_add(words_of(header).len()));
            let room = (earlier.len() + cells.len(), u32::try_from(numbers).ok()?);
            (room.0 + numbers >= least && earlier.iter().all(|row| matches!(row, Object::List(_))))
                .then_some(())?;
            let mut rows = Rows::with_room(&list, room, are_bools, self.limits).ok()?;
            earlier.iter().for_each(|row| rows.push(Row::Opened(row)));
            let mut repeats = Vec::new();
            for (row, header) in (earlier.len()..).zip(headers) {
                match Mark::on(header) {
                    None => {
                        Mark::Row { table, row }.put_on(header);
                        rows.push(Row::Packed(words_of(header)));
                    }
                    Some(Mark::Row { table: other, row: original }) if other == table => {
                        repeats.push((row, original));
                        rows.push(Row::Packed(&[]));
                    }
                    Some(_) => rows.push(Row::Opened(&self.object(ty, header as u64))),
                }
            }
            repeats.into_iter().for_each(|(row, original)| rows.repeat(row, original));
            list.repack(Packed::Rows(rows));
        }
        Some(())
    }

    /// The object for `word`, which is a `ty`.
    #[inline(always)]
    pub unsafe fn object(&mut self, ty: &'t Ty, word: u64) -> Object {
        // SAFETY: the caller's promise.
        if let Ty::Int(_) = ty { Object::Int(word as i64) } else { unsafe { self.other_object(ty, word) } }
    }

    unsafe fn other_object(&mut self, ty: &'t Ty, word: u64) -> Object {
        // SAFETY: the caller's promise.
        unsafe {
            match ty {
                Ty::Seq(Kind::List(_), _, item) => self.list(word as Header, item),
                Ty::Seq(Kind::Tuple, _, item) => {
                    Object::tuple(items_at(ty, word).iter().map(|&word| self.object(item, word)))
                }
                _ => self.builder.object(ty, word).expect("the compiler allows only types that can be built"),
            }
        }
    }

    unsafe fn list(&mut self, header: Header, item: &'t Ty) -> Object {
        // SAFETY: the caller's promise.
        unsafe {
            match Mark::on(header) {
                Some(Mark::List(index)) => Object::List(self.lists[index].0.clone()),
                Some(Mark::Row { table, row }) => self.lists[table].0.get(row).expect("it was packed there"),
                None => {
                    let index = self.lists.len();
                    Mark::List(index).put_on(header);
                    self.lists.push((Rc::default(), header, item));
                    self.refill(index);
                    Object::List(self.lists[index].0.clone())
                }
            }
        }
    }
}
