//! Lists of the interpreter's, copied to cells for a hot loop and then brought up to date.

use std::rc::Rc;

use grundy_interpreter::{List, Object};
use grundy_keys::Pool;
use hashbrown::HashMap;

use super::objects::{Builder, Copier, type_of};
use super::words::items_at;
use crate::abi::{Kind, Ty};

/// Lists that nest deeper than this may hold one another.
const DEEPEST: usize = 4;
/// The room that a copy has for more items.
const SPARE_ITEMS: usize = 2;
/// Once the code has run, the capacity in a header is this plus the index of the list that it stands for.
const STANDS_FOR: u64 = 1 << 63;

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
    lists: Vec<(Rc<List>, *mut u64, &'t Ty)>,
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
        let items = list.borrow();
        let capacity = items.len() + SPARE_ITEMS;
        let header = (copier.allocate)(3 + capacity)?;
        if is_shared {
            self.shared.insert(Rc::as_ptr(list), self.lists.len());
        }
        self.lists.push((list.clone(), header, item));
        // SAFETY: a header and that many items were just allocated there.
        unsafe {
            let data = header.add(3);
            header.cast::<[u64; 3]>().write([data as u64, items.len() as u64, capacity as u64]);
            for (at, object) in items.iter().enumerate() {
                data.add(at).write(self.word(object, item, copier)?);
            }
        }
        Some(header as u64)
    }

    /// Brings each list up to date with its copy, and gives the objects for `words`, which are of these `types`.
    ///
    /// # Safety
    /// The copies must be live, and all words of the types that they are said to have.
    pub unsafe fn give_back(
        self,
        words: &[u64],
        types: impl Iterator<Item = &'t Ty>,
        known: &[Object],
    ) -> Vec<Object> {
        let (pool, copies) = (Pool::default(), self.lists.len());
        let mut giver =
            Giver { lists: self.lists, builder: Builder { known, handles: &[], pool: &pool, lent: None } };
        // SAFETY: the caller's promise.
        unsafe {
            for (index, &(_, header, _)) in giver.lists.iter().enumerate() {
                header.add(2).write(STANDS_FOR + index as u64);
            }
            (0..copies).for_each(|index| giver.refill(index));
            types.zip(words).map(|(ty, &word)| giver.object(ty, word)).collect()
        }
    }
}

struct Giver<'t, 'b> {
    lists: Vec<(Rc<List>, *mut u64, &'t Ty)>,
    builder: Builder<'b>,
}

impl<'t> Giver<'t, '_> {
    /// Gives a list the items of its cell. It is not touched if it has those, since others may be watching it.
    unsafe fn refill(&mut self, index: usize) {
        let (list, header, item) = self.lists[index].clone();
        // SAFETY: the caller's promise that the cell is live, and holds words of that type.
        let words = unsafe { std::slice::from_raw_parts(*header as *const u64, *header.add(1) as usize) };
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
        if kept < words.len().max(list.borrow().len()) {
            let mut items = list.borrow_mut();
            items.truncate(kept);
            items.reserve_exact(words.len() - kept);
            // SAFETY: as above.
            items.extend(words[kept..].iter().map(|&word| unsafe { self.object(item, word) }));
        }
    }

    #[inline(always)]
    unsafe fn object(&mut self, ty: &'t Ty, word: u64) -> Object {
        // SAFETY: the caller's promise.
        if let Ty::Int(_) = ty { Object::Int(word as i64) } else { unsafe { self.other_object(ty, word) } }
    }

    unsafe fn other_object(&mut self, ty: &'t Ty, word: u64) -> Object {
        // SAFETY: the caller's promise that `word` is a `ty`, in which each list is a cell.
        unsafe {
            match ty {
                Ty::Seq(Kind::List(_), _, item) => {
                    let header = word as *mut u64;
                    let index = header.add(2).read().checked_sub(STANDS_FOR).unwrap_or_else(|| {
                        let index = self.lists.len();
                        header.add(2).write(STANDS_FOR + index as u64);
                        self.lists.push((Rc::default(), header, item));
                        self.refill(index);
                        index as u64
                    });
                    Object::List(self.lists[index as usize].0.clone())
                }
                Ty::Seq(Kind::Tuple, _, item) => {
                    Object::tuple(items_at(ty, word).iter().map(|&word| self.object(item, word)))
                }
                _ => self.builder.object(ty, word).expect("the compiler allows only types that can be built"),
            }
        }
    }
}
