//! Small integers, known by their addresses.
//!
//! CPython has one object for each, and lays those out in an array. Its stable interface takes a call to read an
//! integer, and over the items of every move those calls would cost more than the search does.

use pyo3::prelude::*;
use pyo3::types::PyInt;

/// CPython shares the integers from 0 up to this.
const LARGEST: usize = 256;

pub struct SmallIntegers {
    /// Each integer from 0 up, as far as they are evenly spaced. While they are held, no other has their address.
    held: Vec<Py<PyInt>>,
    first: usize,
    /// They are `1 << shift` bytes apart.
    shift: u32,
}

impl SmallIntegers {
    pub fn new(py: Python) -> Self {
        let all: Vec<_> = (0..=LARGEST).map(|n| PyInt::new(py, n).unbind()).collect();
        let first = all[0].as_ptr().addr();
        let shift = all[1].as_ptr().addr().wrapping_sub(first).trailing_zeros() % usize::BITS;
        let is_in_place = |(n, integer): &(usize, Py<PyInt>)| {
            integer.as_ptr().addr().wrapping_sub(first).rotate_right(shift) == *n
        };
        let held = all.into_iter().enumerate().take_while(is_in_place).map(|(_, integer)| integer).collect();
        Self { held, first, shift }
    }

    /// The number that `object` is, if it is one of these.
    #[inline(always)]
    pub fn get(&self, object: &Bound<PyAny>) -> Option<i64> {
        // An address between two of them has low bits, which the rotation makes high ones.
        let place = object.as_ptr().addr().wrapping_sub(self.first).rotate_right(self.shift);
        (place < self.held.len()).then_some(place as i64)
    }
}
