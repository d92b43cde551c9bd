//! Fields that are too wide for one word, written out part by part.
//!
//! ```text
//! narrow field      its code
//! row               its items in turn
//! sequence          its length less the shortest, then its items
//! wide integer      its low word and its other bits; or, with no bound, a count of limbs and then those
//! ```
//!
//! If all that fits [`WIDE_BITS`], the parts lie bit to bit in a key of two words. Otherwise they are a stream,
//! in which each takes whole bytes.

use grundy_core::Value;
use num_bigint::BigInt;

use crate::field::{Item, assemble};
use crate::{Field, Form, Pool, limbs};

/// The bits of a key of two words.
pub const WIDE_BITS: u32 = 126;
/// The bits that count the limbs of an integer with no bound.
pub const LIMB_COUNT_BITS: u32 = 8;

/// The bits that tell apart the lengths from `shortest` to `longest`.
pub fn length_bits(shortest: usize, longest: usize) -> u32 {
    usize::BITS - (longest - shortest).leading_zeros()
}

/// Takes a word that has so many bits.
pub type Put<'p> = &'p mut dyn FnMut(u64, u32);
/// Gives the next word, which has so many bits.
pub type Take<'t> = &'t mut dyn FnMut(u32) -> u64;

impl Field {
    /// The most bits that a value takes, if there is a bound.
    pub fn most_bits(&self) -> Option<u64> {
        match &self.form {
            Form::Wide(bits) => bits.map(u64::from),
            Form::Row(_, fields) if !self.is_narrow() => {
                fields.iter().try_fold(0, |bits: u64, field| bits.checked_add(field.most_bits()?))
            }
            &Form::Seq { shortest, longest, ref item, .. } if !self.is_narrow() => item
                .most_bits()?
                .checked_mul(longest as u64)?
                .checked_add(length_bits(shortest, longest).into()),
            _ => Some(self.bits().into()),
        }
    }

    /// The field of the `index`th item of a row or a sequence.
    fn item(&self, index: usize) -> &Self {
        match &self.form {
            Form::Row(_, fields) => &fields[index],
            Form::Seq { item, .. } => item,
            _ => unreachable!("only rows and sequences have items"),
        }
    }

    /// Writes `item`, if it fits.
    pub(crate) fn write(&self, item: Item, pool: &mut Pool, put: Put) -> Option<()> {
        match (item, &self.form) {
            (Item::Value(value), &Form::Wide(Some(bits))) => {
                let n = match value {
                    Value::Big(n) => u128::try_from(&**n).ok()?,
                    &Value::Int(n) => u128::try_from(n).ok()?,
                    _ => return None,
                };
                if n >> bits != 0 {
                    return None;
                }
                put(n as u64, u64::BITS);
                put((n >> u64::BITS) as u64, bits - u64::BITS);
            }
            (Item::Value(value), Form::Wide(None)) => {
                let limbs = match value {
                    Value::Big(n) => limbs::limbs_of(n)?,
                    &Value::Int(n) => vec![n as u64],
                    _ => return None,
                };
                put(limbs.len() as u64, LIMB_COUNT_BITS);
                limbs.into_iter().for_each(|limb| put(limb, u64::BITS));
            }
            (Item::Value(value), form) if !self.is_narrow() => {
                if let &Form::Seq { shortest, longest, .. } = form {
                    put((self.length_of(value)? - shortest) as u64, length_bits(shortest, longest));
                }
                self.each_item(value, |at, item| self.item(at).write(item, pool, put))?;
            }
            _ => put(self.code_of(item, pool)?, self.bits()),
        }
        Some(())
    }

    /// Reads a value back.
    pub(crate) fn read(&self, take: Take, pool: &Pool) -> Value {
        let (container, length) = match self.form {
            Form::Wide(Some(bits)) => {
                let low = take(u64::BITS);
                return BigInt::from(u128::from(take(bits - u64::BITS)) << u64::BITS | u128::from(low))
                    .into();
            }
            Form::Wide(None) => {
                let limbs: Vec<u64> = (0..take(LIMB_COUNT_BITS)).map(|_| take(u64::BITS)).collect();
                return limbs::number_of(&limbs).into();
            }
            Form::Row(container, ref fields) if !self.is_narrow() => (container, fields.len()),
            Form::Seq { container, shortest, longest, .. } if !self.is_narrow() => {
                (container, shortest + take(length_bits(shortest, longest)) as usize)
            }
            _ => return self.value(take(self.bits()), pool),
        };
        assemble(container, (0..length).map(|at| self.item(at).read(take, pool)))
    }
}
