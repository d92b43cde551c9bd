//! The key of a plain position, read straight from the interpreter's object.
//!
//! Where nothing is compiled, as in a browser, freezing each move into a value costs more than finding it.

use grundy_core::{Key, Value};
use grundy_interpreter::Object;
use grundy_keys::{Container, Field, Form, Layout, Scheme};

/// The key that `layout` gives the value of `position`, if that fits and is made of integers, bools, strings
/// and the built-in containers.
#[inline]
pub fn key(layout: &Layout, position: &Object) -> Option<Key> {
    if layout.scheme == Scheme::Word { code(&layout.field, position) } else { None }
}

#[inline(always)]
fn code(field: &Field, object: &Object) -> Option<u64> {
    match (&field.form, object) {
        (&Form::Int { low, high }, &Object::Int(n)) => (low..=high).contains(&n).then(|| n.abs_diff(low)),
        (&Form::Constant(Value::Int(constant)), &Object::Int(n)) => (n == constant).then_some(0),
        (_, Object::Tuple(items)) => tuple_code(field, items),
        _ => rarer_code(field, object),
    }
}

#[inline(never)]
fn rarer_code(field: &Field, object: &Object) -> Option<u64> {
    match (&field.form, object) {
        (Form::Bool, Object::Bool(truth)) => Some(truth.get().into()),
        (Form::Words(numbers), Object::Int(_)) => {
            numbers.iter().position(|number| code(number, object).is_some()).map(|at| at as u64)
        }
        (_, Object::List(items)) => tuple_code(field, &items.borrow()),
        (Form::Mask(member), Object::Set(set) | Object::FrozenSet(set)) => {
            set.borrow().keys().try_fold(0, |mask, item| Some(mask | 1 << code(member, item)?))
        }
        (_, Object::Str(text)) => {
            let letter_code = |field: &Field, letter: char| match &field.form {
                Form::Letter(alphabet) => Some(alphabet.binary_search(&letter).ok()? as u64),
                _ => None,
            };
            items_code(field, Container::Str, text.length(), text.chars(), letter_code)
        }
        _ => None,
    }
}

fn tuple_code(field: &Field, items: &[Object]) -> Option<u64> {
    match &field.form {
        Form::Ranked(ranking) => {
            ranking.rank_of(items, |item| if let Object::Int(n) = *item { Some(n) } else { None })
        }
        _ => items_code(field, Container::Tuple, items.len(), items.iter(), code),
    }
}

/// The code of a `container` of these `items`, which number `length`.
#[inline(always)]
fn items_code<T>(
    field: &Field,
    container: Container,
    length: usize,
    mut items: impl DoubleEndedIterator<Item = T>,
    code: impl Fn(&Field, T) -> Option<u64>,
) -> Option<u64> {
    match &field.form {
        Form::Row(kind, fields) if *kind == container && fields.len() == length => fields
            .iter()
            .zip(items)
            .try_fold(0, |sum, (field, item)| Some(sum + field.weight * code(field, item)?)),
        Form::Seq { container: kind, shortest, longest, item: each, .. }
            if *kind == container && (*shortest..=*longest).contains(&length) =>
        {
            let digits = items.try_rfold(0, |high, item| Some(high * each.size + code(each, item)?))?;
            Some(field.first_code(length) + digits)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use grundy_core::Limits;
    use grundy_keys::{Codec, KeyOptions};

    use super::*;

    /// `shape` chooses the kind of value, and `random` its numbers and lengths.
    fn random_value(shape: &mut Rng, random: &mut Rng, depth: u32) -> Value {
        match shape.u8(..if depth < 2 { 11 } else { 3 }) {
            0 => Value::Int(7),
            1 => Value::Int(random.i64(-3..9)),
            2 if random.u8(..8) == 0 => Value::Bool(true),
            2 => Value::Int(random.i64(0..2)),
            3 => Value::tuple((0..random.usize(..4)).map(|_| random.i64(0..5))),
            4 => Value::Bool(random.bool()),
            5 => Value::set((0..random.usize(..6)).map(|_| random.i64(0..9))),
            6 => {
                let length = if shape.bool() { 3 } else { random.usize(..4) };
                String::from_iter((0..length).map(|_| ['a', 'b', '棋'][random.usize(..3)])).as_str().into()
            }
            7 => {
                let (shortest, sign) = (shape.usize(8..=9), if shape.bool() { 1 } else { -1 });
                let mut piles: Vec<i64> = (0..random.usize(shortest..=9)).map(|_| random.i64(0..9)).collect();
                piles.sort_unstable_by_key(|pile| sign * pile);
                piles.swap(0, usize::from(random.u8(..16) == 0));
                Value::tuple(piles)
            }
            _ => Value::tuple((0..shape.usize(1..4)).map(|_| random_value(shape, random, depth + 1))),
        }
    }

    #[test]
    fn it_is_the_key_of_the_value() {
        let (limits, mut misses) = (Limits::default(), 0);
        // Tuples, ranked tuples, sets and strings.
        let mut taken = [0; 4];
        for seed in 0..2000 {
            let mut random = Rng::with_seed(seed);
            let values: Vec<_> =
                (0..40).map(|_| random_value(&mut Rng::with_seed(seed), &mut random, 0)).collect();
            let mut codec = Codec::new(1, KeyOptions::default());
            values[..[4, 32][seed as usize % 2]].iter().for_each(|value| codec.absorb_root(value, false));
            codec.repack();
            for value in values.iter().filter(|_| codec.layout.scheme == Scheme::Word).collect::<Vec<_>>() {
                let plain = codec.layout.key::<Key>(value, &limits).unwrap();
                misses += u32::from(plain.is_none());
                let object = match value {
                    Value::Tuple(items) if random.bool() => Object::list(items.iter().map(Object::from)),
                    _ => value.into(),
                };
                if let Some(quick) = key(&codec.layout, &object) {
                    assert_eq!(Some(quick), plain, "{value} in {codec}");
                    match (value, &codec.layout.field.form) {
                        (_, Form::Ranked(_)) => taken[1] += 1,
                        (Value::Tuple(_), _) => taken[0] += 1,
                        (Value::Set(_), _) => taken[2] += 1,
                        (Value::Str(_), _) => taken[3] += 1,
                        _ => {}
                    }
                }
            }
        }
        assert!(taken.iter().all(|&count| count > 300) && misses > 200, "{taken:?}, {misses}");
    }
}
