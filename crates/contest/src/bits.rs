//! Sets of small numbers, held as the bits of an integer.

use num_traits::PrimInt;

/// The places of the set bits, in ascending order.
pub fn members<T: PrimInt>(mut set: T) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let least = (!set.is_zero()).then(|| set.trailing_zeros() as usize)?;
        set = set & (set - T::one());
        Some(least)
    })
}
