//! Lists of the interpreter's, copied to cells for a hot loop.

use std::rc::Rc;

use grundy_interpreter::{List, Numbers, Object, Packed, Row};
use hashbrown::HashMap;

use super::objects::{Copier, type_of};
use crate::abi::{Bounds, Kind, Ty};

/// Lists that nest deeper than this may hold one another.
const DEEPEST: usize = 4;
/// The room that a copy has for more items.
const SPARE_ITEMS: usize = 4;

/// The address of a cell's three words: where its items are, their number, and its capacity.
pub(super) type Header = *mut u64;

/// How deep `list` nests, and the type of the items of its innermost lists, if that is the same all over.
pub fn nest_of(list: &Object) -> Option<(usize, Ty)> {
    let mut nest = Nest { depth: 0, leaves: None };
    nest.visit(list, 0)?;
    let (depth, leaf) = nest.leaves.unwrap_or((nest.depth, Ty::Never));
    (depth == nest.depth && !leaf.any(&|ty| *ty == Ty::Dyn)).then_some((depth, leaf))
}

struct Nest {
    depth: usize,
    leaves: Option<(usize, Ty)>,
}

impl Nest {
    fn visit(&mut self, object: &Object, depth: usize) -> Option<()> {
        match (object, &mut self.leaves) {
            (Object::List(list), _) if let Some(packed) = list.packed().filter(|_| depth < DEEPEST) => {
                let levels = if let Packed::Rows(_) = *packed { 2 } else { 1 };
                self.depth = self.depth.max(depth + levels);
                if let Some(number) = packed.numbers().get(0) {
                    self.visit(&number, depth + levels)?;
                }
                return packed.opened().try_for_each(|row| self.visit(row, depth + 1));
            }
            (Object::List(items), _) if depth < DEEPEST => {
                self.depth = self.depth.max(depth + 1);
                let items = items.borrow();
                let are_numbers = items.iter().all(|item| matches!(item, Object::Int(_)));
                let telling = if are_numbers { 1 } else { items.len() };
                return items.iter().take(telling).try_for_each(|item| self.visit(item, depth + 1));
            }
            (_, None) => self.leaves = Some((depth, type_of(object, false, false))),
            (_, Some((level, _))) if *level != depth => return None,
            (Object::Int(_), Some((_, Ty::Int(_)))) | (Object::Bool(_), Some((_, Ty::Bool(_)))) => {}
            (_, Some((_, leaf))) => *leaf = leaf.join(&type_of(object, false, false), &mut |_, _| {}),
        }
        Some(())
    }
}

/// The lists that have been copied, each with its header and the type of its items.
#[derive(Default)]
pub struct Copied<'t> {
    pub(super) lists: Vec<(Rc<List>, Header, &'t Ty)>,
    /// The indices of those that may be met again, by their addresses.
    shared: HashMap<*const List, usize>,
}

impl<'t> Copied<'t> {
    /// The word of a copy of `object` as a `ty`, if it is one.
    #[inline(always)]
    pub fn word(&mut self, object: &Object, ty: &'t Ty, copier: &mut Copier) -> Option<u64> {
        match (object, ty) {
            (Object::List(list), Ty::Seq(Kind::List(_), _, item)) => self.header(list, item, copier),
            _ => copier.word(object, ty),
        }
    }

    fn header(&mut self, list: &Rc<List>, item: &'t Ty, copier: &mut Copier) -> Option<u64> {
        let is_shared = Rc::strong_count(list) > 1;
        if is_shared && let Some(&index) = self.shared.get(&Rc::as_ptr(list)) {
            // The code takes the items of one list to be of one type.
            let (_, header, earlier) = self.lists[index];
            return (earlier == item).then_some(header as u64);
        }
        let header = Self::allocate(list.length(), copier)?;
        if is_shared {
            self.shared.insert(Rc::as_ptr(list), self.lists.len());
        }
        self.lists.push((list.clone(), header, item));
        // SAFETY: the cell was allocated with room for a word for each item.
        let store = |at: usize, word: u64| unsafe { header.add(3 + at).write(word) };
        match list.packed().as_deref() {
            Some(Packed::Numbers(numbers)) => Self::fill(header, numbers.words(), numbers, item)?,
            Some(packed @ Packed::Rows(rows)) => {
                for (at, row) in rows.iter().enumerate() {
                    store(at, self.row(row, packed.numbers(), item, copier)?);
                }
            }
            None => {
                for (at, object) in list.borrow().iter().enumerate() {
                    store(at, self.word(object, item, copier)?);
                }
            }
        }
        Some(header as u64)
    }

    fn allocate(length: usize, copier: &mut Copier) -> Option<Header> {
        let capacity = length + SPARE_ITEMS;
        let header = (copier.allocate)(3 + capacity)?;
        // SAFETY: a header and that many items were just allocated there.
        unsafe { header.cast::<[u64; 3]>().write([header.add(3) as u64, length as u64, capacity as u64]) };
        Some(header)
    }

    /// Gives the new cell at `header` the `words`, which are these `numbers` or some of them, as `item`s.
    fn fill(header: Header, words: &[u64], numbers: &Numbers, item: &Ty) -> Option<()> {
        let bounds = match (item, numbers.are_bools()) {
            (&Ty::Int(bounds), false) | (&Ty::Bool(bounds), true) => bounds,
            _ => return words.is_empty().then_some(()),
        };
        (bounds == Bounds::ALL || words.iter().all(|&word| bounds.contains(word as i64))).then_some(())?;
        // SAFETY: the cell was allocated with room for them.
        unsafe { header.add(3).copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        Some(())
    }

    /// The word of a cell for a row of a table with these `numbers`.
    fn row(&mut self, row: Row, numbers: &Numbers, ty: &'t Ty, copier: &mut Copier) -> Option<u64> {
        match (row, ty) {
            (Row::Opened(list), _) => self.word(list, ty, copier),
            (Row::Packed(words), Ty::Seq(Kind::List(_), _, item)) => {
                let header = Self::allocate(words.len(), copier)?;
                Self::fill(header, words, numbers, item).map(|()| header as u64)
            }
            _ => None,
        }
    }
}
