//! Packed lists as constants. The code reads their numbers where they lie.

use grundy_core::Array;
use grundy_interpreter::{Numbers, Object, Packed, Row};

use super::constants::Constants;
use super::val::Seq;
use crate::abi::{Bounds, Kind, SLACK, Site, Ty};
use crate::asm::Int;
use crate::runtime::{Copier, type_of, watch};

const LIST: Kind = Kind::List(Site::CONSTANT);

const _: () = assert!(SLACK <= Numbers::SLACK);

impl Constants {
    /// The items of `object`, if it is a packed list, and any rows that it has opened are still like the others.
    pub(super) fn in_place(&mut self, object: &Object) -> Option<Seq> {
        let packed = object.packed()?;
        let numbers = packed.numbers();
        let number = type_of_each(numbers);
        let (data, length, item) = match &*packed {
            Packed::Numbers(_) => (numbers.words().as_ptr(), numbers.words().len(), number),
            Packed::Rows(rows) => {
                let length = |row| if let Row::Packed(words) = row { Some(words.len() as i64) } else { None };
                let lengths = Bounds::of(rows.iter().filter_map(length))?;
                let closed = Ty::Seq(LIST, lengths, number.into());
                let opened = packed.opened().map(|row| type_of(row, true, true));
                let row = opened.fold(closed.clone(), |all, one| all.join(&one, &mut |_, _| {}));
                closed.reads_as(&row).then_some(())?;
                (self.rows(rows.iter(), &row)?, rows.iter().len(), row)
            }
        };
        self.data.hold(numbers.share());
        watch(object, &mut self.copied);
        Some(Seq { kind: LIST, data: (data as i64).into(), length: Int::of(length), item })
    }

    /// The address of a word for each of the `rows`, as a `ty`.
    fn rows<'r>(&mut self, rows: impl ExactSizeIterator<Item = Row<'r>>, ty: &Ty) -> Option<*const u64> {
        let length = rows.len();
        let mut table = Array::zeroed(3 * length + SLACK, &self.limits).ok()?;
        let (words, headers) = table.split_at_mut(length);
        for ((row, word), header) in rows.zip(words).zip(headers.as_chunks_mut().0) {
            *word = match row {
                Row::Packed(numbers) => {
                    *header = [numbers.as_ptr() as u64, numbers.len() as u64];
                    header.as_ptr() as u64
                }
                Row::Opened(list) => {
                    let allocate = &mut |words| Some(self.data.allocate(words));
                    Copier { allocate, handles: None, copied: &mut self.copied }.word(list, ty)?
                }
            };
        }
        let address = table.as_ptr();
        self.data.hold(table.into());
        Some(address)
    }
}

fn type_of_each(numbers: &Numbers) -> Ty {
    match Bounds::of(numbers.words().iter().map(|&word| word as i64)) {
        Some(bounds) if numbers.are_bools() => Ty::Bool(bounds),
        Some(bounds) => Ty::Int(bounds),
        None => Ty::Never,
    }
}
