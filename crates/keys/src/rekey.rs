//! The keys of one layout as those of the next, as tables are carried over.

use std::ops::Range;

use grundy_core::{Limits, Stop, Width};

use crate::{Field, Form, Layout, Scheme};

/// Gives new keys for those of an old layout. It is quickest for neighbours, as an array has them.
#[derive(Debug)]
pub struct Rekeying {
    old: Layout,
    /// The keys of each aligned block of so many stay side by side.
    block: u64,
    /// The block that was last asked about, and the new key of its first.
    latest: (Range<u64>, u64),
}

impl Rekeying {
    /// From an `old` layout to the `new`.
    pub fn new(old: Layout, new: &Layout) -> Self {
        Self { block: new.field.block_kept_from(&old.field), old, latest: (0..0, 0) }
    }

    /// The key in the `new` layout of the position that had `key`, if it fits.
    #[inline]
    pub fn key<K: Width>(
        &mut self,
        new: &mut Layout,
        key: impl Width,
        limits: &Limits,
    ) -> Result<Option<K>, Stop> {
        if (self.old.scheme, new.scheme) == (Scheme::Word, Scheme::Word) {
            let code = key.low();
            if self.latest.0.contains(&code) || self.seek(new, code).is_some() {
                let (block, first) = &self.latest;
                return Ok(Some((first + (code - block.start)).into()));
            }
        }
        new.key(&self.old.value(key), limits)
    }

    /// Makes the block of `code` the latest, if that takes only arithmetic.
    fn seek(&mut self, new: &Layout, code: u64) -> Option<()> {
        let start = code - code % self.block;
        self.latest = (start..start + self.block, new.field.recode(&self.old.field, start)?);
        Some(())
    }
}

impl Field {
    /// How many neighbouring codes of an `old` field are neighbours in this one too, in each aligned block.
    fn block_kept_from(&self, old: &Self) -> u64 {
        match (&old.form, &self.form) {
            (Form::Bool, Form::Bool) => old.size,
            (Form::Int { low: first, high: last }, Form::Int { low, high })
                if old.is_full() && low <= first && last <= high =>
            {
                old.size
            }
            (Form::Row(_, olds), Form::Row(_, news)) => {
                let mut digits =
                    Vec::from_iter(olds.iter().zip(news).filter(|(old, new)| old.size > 1 || new.size > 1));
                digits.sort_by_key(|(old, _)| old.weight);
                let mut block = 1;
                for (old, new) in digits {
                    if (old.weight, new.weight) == (block, block) {
                        block *= new.block_kept_from(old);
                    }
                }
                block
            }
            _ => 1,
        }
    }

    /// The code in this narrow field of the value that has `code` in an `old` one, where that takes only
    /// arithmetic. It saves building the value, as a table is carried over to a wider layout.
    pub(crate) fn recode(&self, old: &Self, code: u64) -> Option<u64> {
        match (&old.form, &self.form) {
            (Form::Constant(old), Form::Constant(new)) if old == new => Some(0),
            (Form::Bool, Form::Bool) => Some(code),
            (Form::Int { low: from, .. }, &Form::Int { low, high }) => {
                let n = from.wrapping_add_unsigned(code);
                (low..=high).contains(&n).then(|| n.abs_diff(low))
            }
            (Form::Row(container, olds), Form::Row(other, news))
                if container == other && olds.len() == news.len() =>
            {
                let item = |(old, new): (&Self, &Self)| {
                    Some(new.weight * new.recode(old, code / old.weight % old.size)?)
                };
                olds.iter().zip(news).map(item).sum()
            }
            _ => None,
        }
    }
}
