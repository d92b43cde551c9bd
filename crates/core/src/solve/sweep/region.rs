//! The part of a box that play seems to keep to, which is swept alone.
//!
//! It is guessed from samples. If the guess is wrong a key has to wait, and the sweep starts again without it.

use std::ops::Range;

use super::stencil::Stencil;
use super::triangle::Triangle;
use crate::{Key, Ray};

#[derive(Clone, Copy, Debug)]
pub(super) enum Region {
    Triangle(Triangle),
    Stencil(Stencil),
}

impl Region {
    pub(super) fn holds(&self, key: Key) -> bool {
        match self {
            Self::Triangle(triangle) => triangle.holds(key),
            Self::Stencil(stencil) => stencil.holds(key),
        }
    }

    /// The places along `row` of the first run of keys that it holds.
    pub(super) fn part_of(&self, row: Ray) -> Range<u64> {
        match self {
            Self::Triangle(triangle) => triangle.part_of(row),
            Self::Stencil(stencil) => stencil.part_of(row),
        }
    }

    /// What follows "a sweep" in a report.
    pub(super) fn words(&self) -> &'static str {
        match self {
            Self::Triangle(_) => " of a triangle",
            Self::Stencil(_) => " around the bits that never change",
        }
    }
}
