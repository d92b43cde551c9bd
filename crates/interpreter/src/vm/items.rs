//! Subscripts and slices.

use grundy_core::saturating_usize;
use num_bigint::BigInt;
use num_traits::Signed;

use super::Vm;
use super::numbers::with_division_hint;
use crate::{Dict, DictKind, Error, Object, Other, Range, Result, Tuple, library};

/// The place that `index` names in a sequence of this length, counting from the end if it is negative.
#[inline]
pub fn position(of: &Object, index: &Object, length: usize) -> Result<usize> {
    wide_position(of, index, length as u64).map(|place| place as usize)
}

/// The [`position`] in a range, which may be longer than any sequence in memory.
#[inline]
fn wide_position(of: &Object, index: &Object, length: u64) -> Result<u64> {
    let place = index.as_int().map(|n| if n < 0 { length.wrapping_add(n as u64) } else { n as u64 });
    place.filter(|&place| place < length).ok_or_else(|| bad_index(of, index, length))
}

#[cold]
fn bad_index(of: &Object, index: &Object, length: u64) -> Error {
    let kind = of.type_name();
    match index.as_big() {
        Some(n) => error!(IndexError, "{kind} index out of range")
            .note(format!("the index is {n} and the length is {length}")),
        None => with_division_hint(
            error!(TypeError, "{kind} indices must be integers or slices, not {}", index.type_name()),
            index,
        ),
    }
}

#[inline]
fn bound(bound: &Object) -> Result<Option<i64>> {
    match bound {
        Object::None => Ok(None),
        Object::Big(n) => Ok(Some(if n.is_negative() { -i64::MAX } else { i64::MAX })),
        _ => bound.as_int().map(Some).ok_or_else(|| {
            with_division_hint(error!(TypeError, "slice indices must be integers or None"), bound)
        }),
    }
}

/// The place that the bound of a forward slice names, or `default` for `None`.
pub fn clamp(index: Option<&Object>, length: usize, default: usize) -> Result<usize> {
    let place = index.map(bound).transpose()?.flatten();
    Ok(place.map_or(default, |n| {
        if n < 0 {
            length.saturating_sub(saturating_usize(n.unsigned_abs()))
        } else {
            saturating_usize(n as u64)
        }
    }))
}

/// The places that a slice takes from a sequence of this length.
#[inline]
fn places([start, stop, step]: [&Object; 3], length: i64) -> Result<Range> {
    let step = bound(step)?.unwrap_or(1);
    if step == 0 {
        fail!(ValueError, "slice step cannot be zero");
    }
    let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let (first, last) = if step > 0 { (low, high) } else { (high, low) };
    let fit = |n: i64| if n < 0 { n + length } else { n }.clamp(low, high);
    Ok(Range { start: bound(start)?.map_or(first, fit), stop: bound(stop)?.map_or(last, fit), step })
}

/// The places of a slice whose step is 1.
fn run(places: Range) -> std::ops::Range<usize> {
    places.start as usize..places.stop.max(places.start) as usize
}

fn each(places: Range) -> impl ExactSizeIterator<Item = usize> {
    (0..places.length() as usize).map(move |index| places.at(index as u64) as usize)
}

fn immutable(of: &Object, action: &str) -> Error {
    let error = error!(TypeError, "'{}' object does not support item {action}", of.type_name());
    error.or_hint(
        matches!(of, Object::Tuple(_) | Object::Str(_)).then(|| "change a copy made with `list(...)`".into()),
    )
}

impl Vm {
    /// `of[index]`.
    #[inline]
    pub fn item(&mut self, of: &Object, index: &Object) -> Result<Object> {
        if let Object::Int(index) = *index
            && let Some(item) = of.item_at(saturating_usize(index as u64))
        {
            return Ok(item);
        }
        if let (Object::Str(text), &Object::Int(index)) = (of, index)
            && let Some(letter) = text.ascii_letter(saturating_usize(index as u64))
        {
            return Ok(Object::Str(letter));
        }
        self.item_of_any(of, index)
    }

    fn item_of_any(&mut self, of: &Object, index: &Object) -> Result<Object> {
        let place = |length| position(of, index, length);
        if let Some(Other::Attribute(name)) = index.as_other() {
            return self.attribute(of, name);
        }
        Ok(match (of, of.as_other()) {
            _ if let Some(item) = self.special(of, "__getitem__", std::slice::from_ref(index))? => item,
            _ if let Some(base) = of.base() => self.item(base, index)?,
            (Object::Class(class), _) => self.item_of_class(class, index)?,
            (Object::Tuple(items), _) => items[place(items.len())?].copy(),
            (Object::List(list), _) => list.get(place(list.length())?).expect("it is in range"),
            (Object::Deque(items), _) => items.borrow()[place(items.borrow().len())?].copy(),
            (Object::Str(text), _) => {
                place(text.length()).map(|place| Object::str(text.between(place, place + 1)))?
            }
            (Object::Range(range), _) => Object::Int(range.at(wide_position(of, index, range.length())?)),
            (Object::Dict(dict), _) => {
                let found = dict.borrow().get(index)?.map(Object::copy);
                found.map_or_else(|| self.missing(dict, index), Ok)?
            }
            (Object::Builtin(builtin), _) if builtin.is_generic() => Other::Hint.into(),
            (_, Some(Other::Hint)) => of.clone(),
            (_, Some(Other::WideRange([start, length, step]))) if let Some(n) = index.as_big() => {
                let n = if n.is_negative() { n + length } else { n };
                if n.is_negative() || n >= *length {
                    fail!(IndexError, "range index out of range");
                }
                (start + n * step).into()
            }
            _ => fail!(TypeError, "'{}' object is not subscriptable", of.type_name()),
        })
    }

    fn missing(&mut self, dict: &Dict, key: &Object) -> Result<Object> {
        match &dict.kind {
            DictKind::Counter => Ok(Object::Int(0)),
            DictKind::Plain | DictKind::Default(Object::None) => Err(self.no_key(key)),
            DictKind::Default(factory) => {
                let value = self.nested(|vm| vm.call(factory, &[], &[]))?;
                dict.insert_default(key.clone(), value.clone())?;
                Ok(value)
            }
        }
    }

    pub(crate) fn no_key(&mut self, key: &Object) -> Error {
        self.repr(key).map_or_else(
            |error| error,
            |text| {
                let arguments = [key.clone()].into_iter().collect();
                error!(KeyError, "{text}")
                    .throwing(Other::Exception { kind: "KeyError", arguments, origin: None }.into())
            },
        )
    }

    /// `of[index] = value`.
    pub fn set_item(&mut self, of: &Object, index: &Object, value: Object) -> Result<()> {
        match of {
            _ if let Some(Other::Attribute(name)) = index.as_other() => {
                self.set_attribute(of, name, Some(value))?
            }
            Object::List(list) => list.set(position(of, index, list.length())?, value),
            Object::Deque(items) => {
                let place = position(of, index, items.borrow().len())?;
                items.borrow_mut()[place] = value;
            }
            Object::Dict(dict) => dict.borrow_mut().insert(index.copy(), value)?,
            _ if self.special(of, "__setitem__", &[index.clone(), value])?.is_some() => {}
            _ => return Err(immutable(of, "assignment")),
        }
        Ok(())
    }

    /// `del of[index]`.
    pub fn delete_item(&mut self, of: &Object, index: &Object) -> Result<()> {
        let place = || position(of, index, of.size().unwrap_or(0));
        match of {
            _ if let Some(Other::Attribute(name)) = index.as_other() => self.set_attribute(of, name, None),
            _ if self.special(of, "__delitem__", std::slice::from_ref(index))?.is_some() => Ok(()),
            Object::List(items) => place().map(|place| drop(items.borrow_mut().remove(place))),
            Object::Deque(items) => place().map(|place| drop(items.borrow_mut().remove(place))),
            Object::Dict(dict) => {
                let removed = dict.borrow_mut().remove(index)?;
                if removed.is_some() || matches!(dict.kind, DictKind::Counter) {
                    Ok(())
                } else {
                    Err(self.no_key(index))
                }
            }
            _ => Err(immutable(of, "deletion")),
        }
    }

    /// `of[start:stop:step]`, where a bound that is left out is `None`.
    pub fn slice(&mut self, of: &Object, bounds: [&Object; 3]) -> Result<Object> {
        if let Object::Instance(instance) = of {
            if instance.class.member("__getitem__").is_some() {
                return Err(Error::unsupported("a slice of an instance is", "slice what it holds"));
            }
            return self.slice(of.base().unwrap_or(&Object::None), bounds);
        }
        if let Object::Range(range) = of {
            let length = i64::try_from(range.length())
                .map_err(|_| error!(OverflowError, "this range is too long to slice"))?;
            let places = places(bounds, length)?;
            let scaled = |n| BigInt::from(range.step) * n;
            return library::range(
                &[scaled(places.start) + range.start, scaled(places.stop) + range.start, scaled(places.step)]
                    .map(Object::from),
            );
        }
        let (Object::Tuple(_) | Object::List(_) | Object::Str(_), Some(length)) = (of, of.size()) else {
            fail!(TypeError, "'{}' object cannot be sliced", of.type_name());
        };
        let places = places(bounds, length as i64)?;
        self.reserve(places.length() as usize)?;
        Ok(match of {
            Object::Tuple(items) if places.step == 1 => Object::Tuple(Tuple::copied(&[&items[run(places)]])),
            Object::Tuple(items) => Object::tuple(each(places).map(|place| items[place].copy())),
            Object::List(list) => Object::list(each(places).map(|place| list.get(place).unwrap_or_default())),
            Object::Str(text) if places.step == 1 => {
                Object::str(text.between(run(places).start, run(places).end))
            }
            _ => {
                let characters: Vec<char> = library::text(of)?.chars().collect();
                Object::str(each(places).map(|place| characters[place]).collect::<String>())
            }
        })
    }

    /// `of[start:stop:step] = values`.
    pub fn set_slice(&mut self, of: &Object, bounds: [&Object; 3], values: &Object) -> Result<()> {
        let Object::List(list) = of else { return Err(immutable(of, "assignment")) };
        places(bounds, 0)?;
        let values = self.collect(values)?;
        let mut items = list.borrow_mut();
        let places = places(bounds, items.len() as i64)?;
        if places.step == 1 {
            items.splice(run(places), values);
        } else if places.length() == values.len() as u64 {
            each(places).zip(values).for_each(|(place, value)| items[place] = value);
        } else {
            fail!(
                ValueError,
                "attempt to assign sequence of size {} to extended slice of size {}",
                values.len(),
                places.length()
            );
        }
        Ok(())
    }

    /// `del of[start:stop:step]`.
    pub fn delete_slice(&mut self, of: &Object, bounds: [&Object; 3]) -> Result<()> {
        let Object::List(list) = of else { return Err(immutable(of, "deletion")) };
        let mut items = list.borrow_mut();
        let places = places(bounds, items.len() as i64)?;
        if places.step == 1 {
            items.drain(run(places));
        } else {
            each(places).for_each(|place| items[place] = Object::Unbound);
            items.retain(|item| !matches!(item, Object::Unbound));
        }
        Ok(())
    }
}
