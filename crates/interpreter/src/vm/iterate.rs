//! Iterators and generators.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::frame::{FINISHED, Frame};
use super::{Taker, Vm};
use crate::object::{Member, Watch, release};
use crate::{Dict, List, Numbers, Object, Other, Packed, Result, Set};
use grundy_core::saturating_usize;

/// A generator, or an iterator of the library.
pub struct Iter {
    pub(crate) name: &'static str,
    state: RefCell<State>,
    pub(crate) watch: Watch,
}

type Advance = Box<dyn FnMut(&mut Vm) -> Result<Option<Object>>>;

enum State {
    Generator(Frame),
    Native(Advance),
    /// With what the generator returned.
    Finished(Object),
}

impl Default for State {
    fn default() -> Self {
        Self::Finished(Object::None)
    }
}

impl Iter {
    #[inline]
    fn object(name: &'static str, state: State) -> Object {
        Object::Iterator(Rc::new(Self { name, state: RefCell::new(state), watch: Watch::default() }))
    }

    /// An iterator that ends for good when `advance` first gives nothing.
    pub(crate) fn native(
        name: &'static str,
        advance: impl FnMut(&mut Vm) -> Result<Option<Object>> + 'static,
    ) -> Object {
        Self::object(name, State::Native(Box::new(advance)))
    }

    pub(crate) fn over(name: &'static str, mut items: impl Iterator<Item = Object> + 'static) -> Object {
        Self::native(name, move |_| Ok(items.next()))
    }

    pub(super) fn generator(frame: Frame) -> Object {
        Self::object("generator", State::Generator(frame))
    }

    pub(super) fn take_returned(&self) -> Object {
        match self.state.try_borrow_mut().as_deref_mut() {
            Ok(State::Finished(returned)) => std::mem::take(returned),
            _ => Object::None,
        }
    }

    fn next(&self, vm: &mut Vm, taker: Option<Taker>) -> Result<Option<Object>> {
        let Ok(mut state) = self.state.try_borrow_mut() else {
            fail!(ValueError, "generator already executing")
        };
        self.watch.note_change();
        let returned = match &mut *state {
            State::Generator(frame) if frame.next != FINISHED => {
                let value = frame.resume(vm, taker)?;
                if frame.next != FINISHED {
                    return Ok(Some(value));
                }
                value
            }
            State::Native(advance) => match vm.nested(advance)? {
                None => Object::None,
                item => return Ok(item),
            },
            _ => Object::None,
        };
        *state = State::Finished(returned);
        Ok(None)
    }
}

impl Drop for Iter {
    fn drop(&mut self) {
        release(self.state.get_mut());
    }
}

impl fmt::Debug for Iter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A place in an iterable. Unlike an iterator object, it allocates nothing for the common sequences.
pub struct Cursor {
    over: Object,
    index: u64,
}

impl Cursor {
    /// The next item that the `taker` leaves, if there is one.
    pub fn next_left_by(&mut self, vm: &mut Vm, taker: Taker) -> Result<Option<Object>> {
        loop {
            let item = match &self.over {
                Object::Iterator(iterator) => iterator.next(vm, Some(taker))?,
                _ => self.next(vm)?,
            };
            // Only a generator shows its items to the taker, and only until it catches an exception.
            if !item.as_ref().is_some_and(&mut *taker) {
                return Ok(item);
            }
        }
    }

    /// The next item, if there is one.
    #[inline]
    pub fn next(&mut self, vm: &mut Vm) -> Result<Option<Object>> {
        if let Object::Iterator(iterator) = &self.over {
            return iterator.next(vm, None);
        }
        vm.tick()?;
        let index = self.index;
        self.index += 1;
        Ok(match &self.over {
            Object::Range(range) => (index < range.length()).then(|| Object::Int(range.at(index))),
            sequence => sequence.item_at(index as usize),
        })
    }
}

impl Vm {
    /// The start of `iterable`.
    pub fn cursor(&mut self, iterable: &Object) -> Result<Cursor> {
        let over = match iterable {
            Object::Tuple(_) | Object::List(_) | Object::Range(_) => iterable.clone(),
            _ => self.iterate(iterable)?,
        };
        Ok(Cursor { over, index: 0 })
    }

    /// `iter(iterable)`.
    pub fn iterate(&mut self, iterable: &Object) -> Result<Object> {
        Ok(match (iterable, iterable.as_other()) {
            (Object::Iterator(_), _) => iterable.clone(),
            (Object::Tuple(_) | Object::List(_) | Object::Range(_), _) => {
                let mut cursor = self.cursor(iterable)?;
                Iter::native("iterator", move |vm| cursor.next(vm))
            }
            (Object::Str(text), _) => {
                let (text, mut offset) = (text.clone(), 0);
                let next = move || {
                    text[offset..].chars().next().inspect(|c| offset += c.len_utf8()).map(Object::from)
                };
                Iter::over("str_iterator", std::iter::from_fn(next))
            }
            (Object::Set(set) | Object::FrozenSet(set), _) => members(set.clone()),
            (Object::Dict(dict), _) | (_, Some(Other::Keys(dict))) => {
                entries(dict.clone(), |key, _| key.copy())
            }
            (_, Some(Other::Values(dict))) => entries(dict.clone(), |_, value| value.copy()),
            (_, Some(Other::Items(dict))) => {
                entries(dict.clone(), |key, value| Object::tuple([key.copy(), value.copy()]))
            }
            (Object::Deque(deque), _) => {
                let (deque, length, mut index) = (deque.clone(), deque.borrow().len(), 0);
                Iter::native("deque_iterator", move |_| {
                    unchanged("deque", length, deque.borrow().len())?;
                    index += 1;
                    Ok(deque.borrow().get(index - 1).cloned())
                })
            }
            (_, Some(Other::WideRange(range))) => {
                let [start, length, step] = range.clone();
                let indices = std::iter::successors(Some(num_bigint::BigInt::ZERO), |index| Some(index + 1));
                Iter::over(
                    "iterator",
                    indices
                        .take_while(move |index| *index < length)
                        .map(move |index| (&start + index * &step).into()),
                )
            }
            _ if let Some(iterator) = self.iterate_by_class(iterable)? => iterator,
            (Object::Module(module), _) if module.name().starts_with("sys.stdin") => {
                return Err(crate::library::no_input());
            }
            _ => {
                let error = error!(TypeError, "'{}' object is not iterable", iterable.type_name());
                return Err(
                    error.or_hint(iterable.as_int().map(|_| "`range(n)` gives the numbers below n".into()))
                );
            }
        })
    }

    /// The next item of an iterator, if there is one.
    pub fn next(&mut self, iterator: &Object) -> Result<Option<Object>> {
        match iterator {
            Object::Iterator(iterator) => iterator.next(self, None),
            _ => self.next_by_class(iterator),
        }
    }

    /// Visits the items of `iterable`.
    #[inline]
    pub(crate) fn each(
        &mut self,
        iterable: &Object,
        mut visit: impl FnMut(&mut Self, Object) -> Result<()>,
    ) -> Result<()> {
        self.find(iterable, |vm, item| visit(vm, item).map(|()| false)).map(drop)
    }

    /// Whether some item of `iterable` passes `test`. It stops at the first.
    #[inline]
    pub(crate) fn find(
        &mut self,
        iterable: &Object,
        mut test: impl FnMut(&mut Self, Object) -> Result<bool>,
    ) -> Result<bool> {
        let mut cursor = self.cursor(iterable)?;
        while let Some(item) = cursor.next(self)? {
            if test(self, item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// All the items of `iterable`.
    pub fn collect(&mut self, iterable: &Object) -> Result<Vec<Object>> {
        let expected = if let Object::Range(range) = iterable {
            saturating_usize(range.length())
        } else {
            iterable.size().unwrap_or(0)
        };
        self.reserve(expected)?;
        if iterable.packed().is_none()
            && let Some(items) = iterable.with_items(|items| items.iter().map(Object::copy).collect())
        {
            return Ok(items);
        }
        let mut items = Vec::with_capacity(expected);
        if let Object::Str(text) = iterable {
            items.extend(text.split_inclusive(|_| true).map(Object::str));
            return Ok(items);
        }
        self.each(iterable, |_, item| {
            items.push(item);
            Ok(())
        })?;
        Ok(items)
    }

    /// `list(iterable)`.
    pub(crate) fn list(&mut self, iterable: &Object) -> Result<Object> {
        match iterable {
            Object::Range(range) if range.length() >= Packed::LEAST as u64 => {
                self.packed(saturating_usize(range.length()), false, |index| range.at(index as u64) as u64)
            }
            _ => self.collect(iterable).map(Object::list),
        }
    }

    /// The packed list of so many numbers, with the `word` of each index.
    pub(super) fn packed(
        &mut self,
        length: usize,
        are_bools: bool,
        word: impl Fn(usize) -> u64,
    ) -> Result<Object> {
        self.reserve(length)?;
        let mut numbers = Numbers::zeroed(length, are_bools, self.limits())?;
        let words = numbers.words_mut().expect("they are new");
        words.iter_mut().enumerate().for_each(|(index, place)| *place = word(index));
        Ok(Object::List(List::from(Packed::Numbers(numbers)).into()))
    }

    /// `list.extend(iterable)`. An iterator sees the list grow.
    pub(crate) fn extend(&mut self, list: &List, iterable: &Object) -> Result<()> {
        if let Object::Iterator(_) = iterable {
            return self.each(iterable, |_, item| {
                list.borrow_mut().push(item);
                Ok(())
            });
        }
        self.reserve(iterable.size().unwrap_or(0))?;
        let is_itself = matches!(iterable, Object::List(other) if std::ptr::eq(list, &**other));
        if is_itself
            || iterable.with_items(|items| list.borrow_mut().extend(items.iter().map(Object::copy))).is_none()
        {
            let mut items = self.collect(iterable)?;
            list.borrow_mut().append(&mut items);
        }
        Ok(())
    }

    /// The values for `count` targets, of which the one at `star` takes a list of the rest.
    pub fn unpack(&mut self, iterable: &Object, count: usize, star: Option<usize>) -> Result<Vec<Object>> {
        let cannot = |error: crate::Error| match error.kind() {
            Some("TypeError") => {
                error!(TypeError, "cannot unpack non-iterable {} object", iterable.type_name())
            }
            _ => error,
        };
        let mut cursor = self.cursor(iterable).map_err(cannot)?;
        let mut items = Vec::with_capacity(count);
        while let Some(item) = cursor.next(self)? {
            if star.is_none() && items.len() == count {
                fail!(ValueError, "too many values to unpack (expected {count})");
            }
            items.push(item);
        }
        let (least, found) = (count - usize::from(star.is_some()), items.len());
        if found < least {
            fail!(ValueError, "not enough values to unpack (expected {least}, got {found})");
        }
        if let Some(star) = star {
            let rest = Object::list(items.drain(star..star + found - least));
            items.insert(star, rest);
        }
        Ok(items)
    }
}

fn unchanged(container: &str, before: usize, now: usize) -> Result<()> {
    if before != now {
        return Err(error!(RuntimeError, "{container} changed size during iteration")
            .hint("loop over a copy, made with `list(...)`"));
    }
    Ok(())
}

/// A set's members in rising order. They are fetched in batches, so a loop that ends early costs little.
fn members(set: Rc<Set>) -> Object {
    let length = set.borrow().len();
    let mut batch = Vec::new().into_iter();
    let mut last: Option<Member> = None;
    let mut unfetched = length;
    Iter::native("set_iterator", move |_| {
        unchanged("set", length, set.borrow().len())?;
        if batch.len() == 0 && unfetched > 0 {
            let fetched = set.borrow().batch_after(last.as_ref());
            unfetched = unfetched.saturating_sub(fetched.len());
            last = fetched.last().cloned();
            batch = fetched.into_iter();
        }
        Ok(batch.next().map(|member| member.object))
    })
}

fn entries(dict: Rc<Dict>, item: fn(&Object, &Object) -> Object) -> Object {
    let (length, mut place, mut given) = (dict.borrow().len(), 0, 0);
    Iter::native("dict_iterator", move |_| {
        let dict = dict.borrow();
        unchanged("dictionary", length, dict.len())?;
        let next = dict.next_from(&mut place).map(|(key, value)| item(key, value));
        given += usize::from(next.is_some());
        if given > length {
            fail!(RuntimeError, "dictionary keys changed during iteration");
        }
        Ok(next)
    })
}
