//! The interpreter's objects to the words of generated code, and back.

use std::cell::Ref;
use std::ops::Deref;
use std::rc::Rc;

use grundy_core::Outcome;
use grundy_interpreter::{DictKind, Instance, Object, Packed, Range};
use grundy_keys::{HIGHEST_BIT, Pool, limbs};

use super::wide::limbs_at;
use super::words::{item_type, items_at, sort};
use crate::abi::{
    Bounds, FINITE, INFINITY, Kind, LENGTHS, MOST_SEARCHED, Members, Missing, Site, Ty, infinity_in,
};

/// A tuple up to this long is expected to keep its length.
const SHORT: usize = 8;
/// A longer container is not worth copying each time that an operation gives it.
const LONGEST_COPY: usize = 128;

/// The address that tells `object` from its equals, if it has one.
pub fn identity(object: &Object) -> Option<usize> {
    Some(match object {
        Object::Builtin(builtin) => std::ptr::from_ref(*builtin).addr(),
        Object::Module(module) => std::ptr::from_ref(*module).addr(),
        Object::Big(big) => Rc::as_ptr(big).addr(),
        Object::Str(text) => Rc::as_ptr(text).addr(),
        Object::Tuple(items) => Rc::as_ptr(items).addr(),
        Object::List(items) => Rc::as_ptr(items).addr(),
        Object::Set(set) | Object::FrozenSet(set) => Rc::as_ptr(set).addr(),
        Object::Dict(dict) => Rc::as_ptr(dict).addr(),
        Object::Function(function) => Rc::as_ptr(function).addr(),
        Object::Class(class) => Rc::as_ptr(class).addr(),
        Object::Instance(instance) => Rc::as_ptr(instance).addr(),
        Object::Cached(cached) => Rc::as_ptr(cached).addr(),
        Object::Bound(bound) => Rc::as_ptr(bound).addr(),
        _ => return None,
    })
}

/// The word of `object`, if it is an infinite float.
pub fn infinite(object: &Object) -> Option<i64> {
    let Object::Float(x) = object else { return None };
    x.get().is_infinite().then(|| if x.get() > 0.0 { INFINITY } else { -INFINITY })
}

/// The items of a container, which are copied only where it does not hold them side by side.
pub enum Items<'o> {
    Fixed(&'o [Object]),
    Listed(Ref<'o, Vec<Object>>),
    Copied(Vec<Object>),
}

impl Deref for Items<'_> {
    type Target = [Object];

    fn deref(&self) -> &[Object] {
        match self {
            Self::Fixed(items) => items,
            Self::Listed(items) => items,
            Self::Copied(items) => items,
        }
    }
}

impl FromIterator<Object> for Items<'_> {
    fn from_iter<I: IntoIterator<Item = Object>>(items: I) -> Self {
        Self::Copied(Vec::from_iter(items))
    }
}

/// The items of an object that generated code can hold. A string's are code points. Lists and sets
/// count only with `copies_lists`, and only until they are seen to change.
pub fn items_of(object: &Object, copies_lists: bool) -> Option<(Kind, Items<'_>)> {
    let numbers = |numbers: &[i64]| numbers.iter().map(|&n| Object::Int(n)).collect();
    Some(match object {
        Object::Tuple(items) => (Kind::Tuple, Items::Fixed(items)),
        Object::Sum(items) => (Kind::Sum, Items::Fixed(items)),
        Object::Gain(items) => (Kind::Gain, Items::Fixed(items)),
        Object::Again(items) => (Kind::Again, Items::Fixed(items)),
        Object::Named(items) => (Kind::Named, Items::Fixed(items)),
        Object::Str(text) => (Kind::Str, text.chars().map(|letter| Object::Int(letter as i64)).collect()),
        Object::Outcome(outcome) => (Kind::Outcome, numbers(&[outcome.get() as i64])),
        Object::Range(range) => (Kind::Range, numbers(&[range.start, range.stop, range.step])),
        Object::FrozenSet(set) => (Kind::FrozenSet, set.borrow().keys().cloned().collect()),
        _ if !copies_lists || object.touched() => return None,
        Object::Set(set) => (Kind::Set(Site::CONSTANT), set.borrow().keys().cloned().collect()),
        // The list stays packed, as it may be a row of a large table.
        Object::List(list) if let Some(Packed::Numbers(numbers)) = list.packed().as_deref() => {
            (Kind::List(Site::CONSTANT), (0..).map_while(|index| numbers.get(index)).collect())
        }
        Object::List(items) => (Kind::List(Site::CONSTANT), Items::Listed(items.borrow())),
        _ => return None,
    })
}

/// The lists that generated code keeps `object` in, if it is a dictionary that is small enough to search.
fn lists_of_dictionary(object: &Object) -> Option<(Kind, Items<'_>)> {
    let Object::Dict(dictionary) = object else { return None };
    let missing = match dictionary.kind {
        DictKind::Plain => Missing::Error,
        DictKind::Counter => Missing::Zero,
        DictKind::Default(_) => return None,
    };
    let entries =
        Some(dictionary.borrow()).filter(|entries| entries.len() <= MOST_SEARCHED && !object.touched())?;
    let (keys, values) = entries.iter().map(|(key, value)| (key.clone(), value.clone())).unzip();
    let lists = [keys, values, Vec::new(), vec![Object::Int(0)]];
    Some((Kind::Dict(missing), lists.into_iter().map(Object::list).collect()))
}

/// As [`type_of`], exactly, for a constant whose items may be small dictionaries.
pub fn type_of_table(object: &Object, copies_lists: bool) -> Ty {
    let of_dictionaries = || {
        let (kind, items) = items_of(object, true).filter(|(kind, _)| copies_lists && kind.is_sequence())?;
        let item = items.iter().try_fold(Ty::Never, |all, item| {
            let (kind, lists) = lists_of_dictionary(item)?;
            let own = Ty::Row(kind, lists.iter().map(|list| type_of(list, true, true)).collect());
            Some(all.join(&own, &mut |_, _| {}))
        })?;
        Some(Ty::Seq(kind, Bounds::exactly(items.len() as i64), item.into()))
    };
    let ty = type_of(object, true, copies_lists);
    if ty.parts().contains(&Ty::Dyn) { of_dictionaries().unwrap_or(ty) } else { ty }
}

fn mask_of(members: &[Object]) -> Option<i64> {
    members.iter().try_fold(0, |bits, member| match *member {
        Object::Int(member @ 0..=HIGHEST_BIT) => Some(bits | 1 << member),
        _ => None,
    })
}

/// The bounds of `items`, if they are all integers, as those of a long table mostly are.
fn bounds_of(items: &[Object]) -> Option<Bounds> {
    let number = |item: &Object| if let Object::Int(n) = *item { Some(n) } else { None };
    items.iter().all(|item| number(item).is_some()).then(|| Bounds::of(items.iter().filter_map(number)))?
}

/// The type of `object` alone if `exact`, and else one that objects like it will have too.
pub fn type_of(object: &Object, exact: bool, copies_lists: bool) -> Ty {
    type_within(object, exact, copies_lists, 4)
}

fn type_within(object: &Object, exact: bool, copies_lists: bool, levels: usize) -> Ty {
    let bounds = |n, all| if exact { Bounds::exactly(n) } else { all };
    let (kind, items) = match object {
        Object::None => return Ty::None,
        Object::Bool(truth) => return Ty::Bool(bounds(truth.get().into(), Bounds::BIT)),
        &Object::Int(n) => return Ty::Int(bounds(n, Bounds::ALL)),
        Object::Big(n) if limbs::fits(n) => return Ty::Wide,
        _ if let Some(word) = infinite(object) => return Ty::Extended(Bounds::exactly(word)),
        Object::Float(_) => return Ty::Float,
        Object::Str(_) if !exact => return Ty::text(),
        // A long one, such as a row of a large grid, is not worth an object for each letter.
        Object::Str(text) if text.length() > SHORT => {
            let letters = Bounds::of(text.chars().map(|letter| letter as i64)).expect("it has some");
            return Ty::Seq(Kind::Str, Bounds::exactly(text.length() as i64), Ty::Int(letters).into());
        }
        _ if !exact && object.size() > Some(LONGEST_COPY) => return Ty::Dyn,
        _ => match items_of(object, copies_lists) {
            Some((kind, items)) if levels > 0 && (exact || items.len() <= LONGEST_COPY) => (kind, items),
            _ => return Ty::Dyn,
        },
    };
    if let Some(bits) = mask_of(&items).filter(|_| kind.is_set()) {
        return Ty::Mask(kind, Members::Numbers, bounds(bits, Bounds::NATURAL));
    }
    let types = items.iter().map(|item| type_within(item, exact, copies_lists, levels - 1));
    match kind {
        Kind::Outcome => Ty::Row(kind, [Ty::Int(Bounds::new(0, 2))].into()),
        _ if items.len() <= SHORT && !kind.is_set() => Ty::Row(kind, types.collect()),
        _ if exact && let Some(numbers) = bounds_of(&items) => {
            Ty::Seq(kind, Bounds::exactly(items.len() as i64), Ty::Int(numbers).into())
        }
        _ => match types.fold(Ty::Never, |all, one| all.join(&one, &mut |_, _| {})) {
            item if kind.is_set() && !item.is_member() => Ty::Dyn,
            item => Ty::Seq(kind, bounds(items.len() as i64, LENGTHS), item.into()),
        },
    }
}

/// Notes that code has a copy of `object`, which must then be watched if it can change.
pub fn watch(object: &Object, copied: &mut Vec<Object>) {
    if matches!(
        object,
        Object::List(_) | Object::Set(_) | Object::Dict(_) | Object::Instance(_) | Object::Class(_)
    ) {
        object.watch();
        copied.push(object.clone());
    }
}

/// Takes so many `words` from the memory between `at` and `end`.
pub fn allot(at: &mut usize, end: usize, words: usize) -> Option<*mut u64> {
    let after = at.checked_add(words.checked_mul(8)?).filter(|&after| after <= end)?;
    Some(std::mem::replace(at, after) as *mut u64)
}

/// Copies objects into words.
pub struct Copier<'c> {
    /// Gives that many words of memory, with slack after them.
    pub allocate: &'c mut dyn FnMut(usize) -> Option<*mut u64>,
    /// Holds the objects that stay whole, if any may.
    pub handles: Option<&'c mut Vec<Object>>,
    /// Gets the lists and sets that are copied, which are watched from then on.
    pub copied: &'c mut Vec<Object>,
}

impl Copier<'_> {
    /// The word of `object` as a `ty`, if it is one.
    #[inline(always)]
    pub fn word(&mut self, object: &Object, ty: &Ty) -> Option<u64> {
        // The items of a long table are mostly these, and are not worth a call.
        match (ty, object) {
            (Ty::Int(bounds), &Object::Int(n)) => bounds.contains(n).then_some(n as u64),
            _ => self.other_word(object, ty),
        }
    }

    fn other_word(&mut self, object: &Object, ty: &Ty) -> Option<u64> {
        let within = |n: i64, bounds: &Bounds| bounds.contains(n).then_some(n as u64);
        match (ty, object) {
            (Ty::Dyn, _) => self.handles.as_mut().map(|handles| {
                handles.push(object.clone());
                handles.len() as u64 - 1
            }),
            (Ty::None | Ty::Maybe(_), Object::None) => Some(0),
            (Ty::Maybe(present), _) => self.word(object, present).and_then(|word| self.words(&[word])),
            (Ty::Bool(bounds), Object::Bool(truth)) => within(truth.get().into(), bounds),
            (Ty::Extended(bounds), &Object::Int(n)) => within(n, &FINITE).and(within(n, bounds)),
            (Ty::Extended(bounds), _) => within(infinite(object)?, bounds),
            (Ty::Wide, &Object::Int(n)) => self.words(&[1, n as u64]),
            (Ty::Wide, Object::Big(n)) => {
                limbs::limbs_of(n).and_then(|limbs| self.words(&[&[limbs.len() as u64], &limbs[..]].concat()))
            }
            (Ty::Float, Object::Float(x)) => Some(x.get().to_bits()),
            (&Ty::Mask(kind, Members::Numbers, ref bounds), _) => {
                within(mask_of(&self.open(object, kind)?)?, bounds)
            }
            (&Ty::Row(kind, ref types), _) => {
                let items = self.open(object, kind).filter(|items| items.len() == types.len())?;
                self.store(items.iter().zip(types.iter())).map(|address| address as u64)
            }
            (&Ty::Seq(kind, lengths, ref item), _) => {
                let (data, length) = self.items(object, kind, lengths, item)?;
                self.words(&[data as u64, length as u64])
            }
            _ => None,
        }
    }

    /// The address and the number of the items of `object`, as a sequence of `item`s.
    pub fn items(
        &mut self,
        object: &Object,
        kind: Kind,
        lengths: Bounds,
        item: &Ty,
    ) -> Option<(*mut u64, usize)> {
        let is_worth_it = |length| self.handles.is_none() || kind == Kind::Str || length <= LONGEST_COPY;
        let fits = |length: usize| lengths.contains(length as i64) && is_worth_it(length);
        // The size is asked first, since to list the items of a packed list takes time.
        object.size().is_none_or(fits).then_some(())?;
        if let (Object::Str(text), Kind::Str, Ty::Int(letters)) = (object, kind, item) {
            let words = Vec::from_iter(text.chars().map(u64::from));
            (fits(words.len()) && words.iter().all(|&letter| letters.contains(letter as i64)))
                .then_some(())?;
            return Some((self.words(&words)? as *mut u64, words.len()));
        }
        let fitting = items_of(object, true).filter(|(own, items)| own.is_like(kind) && fits(items.len()))?.1;
        watch(object, self.copied);
        let data = self.store(fitting.iter().map(|object| (object, item)))?;
        if kind.is_set() {
            // SAFETY: that many words of that type were just stored there.
            unsafe { sort(item, data, fitting.len()) };
        }
        Some((data, fitting.len()))
    }

    fn open<'o>(&mut self, object: &'o Object, kind: Kind) -> Option<Items<'o>> {
        let parts = items_of(object, true).or_else(|| lists_of_dictionary(object));
        let items = parts.filter(|(own, _)| own.is_like(kind))?.1;
        watch(object, self.copied);
        Some(items)
    }

    /// The address of a copy of `words`.
    fn words(&mut self, words: &[u64]) -> Option<u64> {
        let address = (self.allocate)(words.len())?;
        // SAFETY: that many words were just allocated there.
        unsafe { address.copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        Some(address as u64)
    }

    /// The address of the words of `items`, side by side.
    pub fn store<'o>(
        &mut self,
        items: impl ExactSizeIterator<Item = (&'o Object, &'o Ty)>,
    ) -> Option<*mut u64> {
        let address = (self.allocate)(items.len())?;
        for (at, (object, ty)) in items.enumerate() {
            let word = self.word(object, ty)?;
            // SAFETY: a word was allocated for each item.
            unsafe { address.add(at).write(word) };
        }
        Some(address)
    }
}

/// Builds objects from words.
pub struct Builder<'b> {
    pub known: &'b [Object],
    pub handles: &'b [Object],
    pub pool: &'b Pool,
    /// Gets the lists and sets that are built as stand-ins, if they are to be watched.
    pub lent: Option<&'b mut Vec<Object>>,
}

impl Builder<'_> {
    /// # Safety
    /// `word` must be of type `ty`.
    pub unsafe fn object(&mut self, ty: &Ty, word: u64) -> Option<Object> {
        let (kind, items): (_, Vec<Object>) = match *ty {
            Ty::Never | Ty::Cell(_) => return None,
            Ty::None => return Some(Object::None),
            Ty::Maybe(_) if word == 0 => return Some(Object::None),
            // SAFETY: the caller's promise.
            Ty::Maybe(ref present) => return unsafe { self.object(present, *(word as *const u64)) },
            Ty::Pooled => return Some((&self.pool.value(word)).into()),
            Ty::Bool(_) => return Some((word != 0).into()),
            Ty::Extended(_) if let Some(x) = infinity_in(Bounds::exactly(word as i64)) => {
                return Some(x.into());
            }
            Ty::Int(_) | Ty::Extended(_) => return Some(Object::Int(word as i64)),
            Ty::Wide => {
                // SAFETY: the caller's promise.
                let limbs = unsafe { limbs_at(word as *const u64) };
                return Some(limbs::number_of(limbs).into());
            }
            Ty::Float => return Some(f64::from_bits(word).into()),
            Ty::Known(index) => return self.known.get(index).cloned(),
            Ty::Dyn => return self.handles.get(word as usize).cloned(),
            Ty::Mask(kind, ref members, _) => {
                let member = |place: i64| match *members {
                    Members::Numbers => Some(Object::Int(place)),
                    Members::Cells(columns) => Some(Object::tuple(
                        [place / i64::from(columns), place % i64::from(columns)].map(Object::Int),
                    )),
                    Members::Listed(roster, _) => match self.known.get(roster)? {
                        Object::Tuple(members) => members.get(place as usize).cloned(),
                        _ => None,
                    },
                };
                let places = (0..=HIGHEST_BIT).filter(|place| word >> place & 1 == 1);
                (kind, places.map(member).collect::<Option<_>>()?)
            }
            // SAFETY: the caller's promise, which holds for the items too.
            Ty::Row(kind, _) | Ty::Seq(kind, ..) => unsafe {
                let words = items_at(ty, word);
                match (kind, words) {
                    (Kind::Str, _) => {
                        let letter = |&point: &u64| char::from_u32(point as u32);
                        return Some(Object::str(words.iter().map(letter).collect::<Option<String>>()?));
                    }
                    (Kind::Outcome, &[outcome]) => {
                        return Some((*Outcome::ALL.get(outcome as usize)?).into());
                    }
                    (Kind::Member(class), &[place]) => {
                        let Object::Class(class) = self.known.get(class)? else { return None };
                        return class.plain_members()?.get(place as usize).cloned();
                    }
                    (Kind::Range, &[start, stop, step]) if step != 0 => {
                        return Some(
                            Range { start: start as i64, stop: stop as i64, step: step as i64 }.into(),
                        );
                    }
                    _ => (
                        kind,
                        words
                            .iter()
                            .enumerate()
                            .map(|(at, &word)| self.object(item_type(ty, at), word))
                            .collect::<Option<_>>()?,
                    ),
                }
            },
        };
        let tuple = |items: Vec<Object>| Rc::new(items.into_iter().collect());
        let object = match kind {
            Kind::Tuple => Object::tuple(items),
            Kind::Sum => Object::Sum(tuple(items)),
            Kind::Gain => Object::Gain(tuple(items)),
            Kind::Named => Object::Named(tuple(items)),
            Kind::Again => Object::Again(tuple(items)),
            Kind::Record { class, .. } => match self.known.get(class)? {
                Object::Class(class) => Instance::record(class, items),
                _ => return None,
            },
            Kind::FrozenSet => Object::frozenset(items).ok()?,
            Kind::Set(_) => Object::set(items).ok()?,
            Kind::List(_) => Object::list(items),
            Kind::Str
            | Kind::Range
            | Kind::Outcome
            | Kind::Member(_)
            | Kind::Dict(_)
            | Kind::View(_)
            | Kind::Deque
            | Kind::Instance(_) => {
                return None;
            }
        };
        if let Some(lent) = &mut self.lent
            && kind.site().is_some_and(|site| site != Site::GIVEN)
        {
            object.watch();
            lent.push(object.clone());
        }
        Some(object)
    }
}
