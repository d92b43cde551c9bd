//! Tuples and strings that only lose items, as a hand of cards or a row of balloons does.
//!
//! What is left is a mask with a bit for each item of the first position. Where items repeat, each takes the
//! earliest place that it can, so that a value has one code.

use grundy_core::Value;

use crate::field::assemble;
use crate::shape::{Container, HIGHEST_BIT};
use crate::{Field, Form, Pool};

/// Masks cost more to reckon than digits. They must save at least this factor where there are more than so many keys.
const LEAST_SAVING: u64 = 16;
const FEW_KEYS: u64 = 1 << 18;
/// Generated code has a table with a word for each code of an item.
const MOST_ITEM_CODES: u64 = 1 << 16;

/// The subsequences of one tuple or string.
#[derive(Clone, Debug)]
pub struct Subsequences {
    /// What they are.
    pub container: Container,
    /// What their items are.
    pub item: Box<Field>,
    /// The code of the item at each place.
    pub codes: Vec<u64>,
    /// For each code of an item, a bit for each place that has it.
    pub places: Vec<u64>,
}

impl Subsequences {
    /// Those of `whole`, which fits `field`, if a mask is the better way to write them.
    fn in_place_of(field: &Field, whole: &Value) -> Option<Self> {
        let length = items_of(whole)?.len();
        if field.size / LEAST_SAVING <= 1 << length {
            return None;
        }
        // The field must hold every subsequence, or a later layout might lack keys that are in use.
        let (container, item) = match &field.form {
            Form::Seq {
                container: container @ (Container::Tuple | Container::Str),
                shortest: 0,
                item,
                ..
            } if item.size <= MOST_ITEM_CODES => (*container, item.clone()),
            Form::Ranked(ranking) if !ranking.is_fixed => {
                let (low, high) = (ranking.low, ranking.high);
                (Container::Tuple, Field::of(Form::Int { low, high }, high.abs_diff(low) + 1).into())
            }
            _ => return None,
        };
        let (mut codes, mut places) = (Vec::new(), vec![0; item.size as usize]);
        container.each_item(whole, |place, value| {
            let code = item.code_of(value, &mut Pool::default()).expect("it has been absorbed");
            codes.push(code);
            places[code as usize] |= 1 << place;
            Some(())
        });
        Some(Self { container, item, codes, places })
    }

    /// Whether no item repeats, so that every mask is the code of its value.
    pub(crate) fn are_distinct(&self) -> bool {
        self.places.iter().all(|places| places.count_ones() <= 1)
    }

    pub(crate) fn mask(&self, value: &Value, pool: &mut Pool) -> Option<u64> {
        let (mut mask, mut later) = (0, u64::MAX);
        self.container.each_item(value, |_, item| {
            let free = self.places[self.item.code_of(item, pool)? as usize] & later;
            let place = free.trailing_zeros();
            mask |= 1_u64.checked_shl(place)?;
            later = u64::MAX << (place + 1);
            Some(())
        })?;
        Some(mask)
    }

    pub(crate) fn value(&self, mask: u64, pool: &Pool) -> Value {
        let kept = self.codes.iter().enumerate().filter(|(place, _)| mask >> place & 1 == 1);
        assemble(self.container, kept.map(|(_, &code)| self.item.value(code, pool)))
    }
}

/// Learns which parameters are always subsequences of what they were in the first position.
#[derive(Debug, Default)]
pub(crate) struct Wholes {
    first: Option<Vec<Option<Value>>>,
}

impl Wholes {
    pub(crate) fn absorb(&mut self, position: &Value, parameters: usize) {
        let values = if parameters == 1 {
            std::slice::from_ref(position)
        } else {
            position.items().unwrap_or_default()
        };
        let fits_mask =
            |value: &Value| items_of(value).is_some_and(|items| items.len() < HIGHEST_BIT as usize);
        let wholes = self.first.get_or_insert_with(|| {
            values.iter().map(|value| fits_mask(value).then(|| value.clone())).collect()
        });
        for (at, whole) in wholes.iter_mut().enumerate() {
            whole.take_if(|whole| !values.get(at).is_some_and(|value| is_subsequence(value, whole)));
        }
    }

    /// Makes masks of those parameters of `position`, the field of a whole one.
    pub(crate) fn apply(&self, position: &mut Field, parameters: usize) {
        if position.size <= FEW_KEYS {
            return;
        }
        let apply = |fields: &mut [Field]| {
            for (field, whole) in fields.iter_mut().zip(self.first.iter().flatten()) {
                if let Some(all) = whole.as_ref().and_then(|whole| Subsequences::in_place_of(field, whole)) {
                    let size = 1 << all.codes.len();
                    *field = Field::of(Form::Subsequence(all), size);
                }
            }
        };
        if parameters == 1 { apply(std::slice::from_mut(position)) } else { position.rearrange(apply) }
    }
}

/// The items of a tuple, or the code points of a string.
fn items_of(value: &Value) -> Option<Vec<Value>> {
    match value {
        Value::Tuple(items) => Some(items.to_vec()),
        Value::Str(text) => Some(text.chars().map(|letter| Value::Int(letter as i64)).collect()),
        _ => None,
    }
}

fn is_subsequence(part: &Value, whole: &Value) -> bool {
    items_of(part).zip(items_of(whole)).is_some_and(|(part, whole)| {
        let mut rest = whole.iter();
        part.iter().all(|item| rest.any(|other| other == item))
    })
}
