//! Sweeping half of a box, where play keeps to one side of a diagonal, as it does when it shrinks an interval.

use std::ops::Range;

use super::axes::Axis;
use crate::{Key, Ray};

/// A row along a shorter axis is done too soon to be worth cutting.
const LEAST_SIDE: u64 = 128;
/// Play may pass the diagonal by so many keys, as the ends of an empty interval do.
const MARGIN: i64 = 8;
/// A triangle leaves out at least one in this many of the keys.
const LEAST_SAVING: u64 = 4;

/// The keys whose digits along two axes, each taken with a sign, add up to no more than a limit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    /// The first is the highest digit that changes along a row.
    sides: [(Axis, i64); 2],
    limit: i64,
}

impl Triangle {
    /// The axes that one may have as its sides, in a box with these `axes` and such a `row`.
    pub(super) fn sides_of(axes: &[Axis], row: Axis) -> Option<[Axis; 2]> {
        let long = || axes.iter().copied().filter(|axis| axis.radix >= LEAST_SIDE);
        let is_in_row = |axis: &Axis| (row.weight..row.weight * row.radix).contains(&axis.weight);
        let ends_row = |axis: &Axis| axis.weight * axis.radix == row.weight * row.radix;
        Some([long().find(ends_row)?, long().find(|axis| !is_in_row(axis))?])
    }

    /// Those with these sides that hold the sampled `moves`.
    pub(super) fn around([along, across]: [Axis; 2], moves: &[(Key, Key)]) -> Vec<Self> {
        let fitted = |[a, b]: [i64; 2]| {
            let unlimited = Self { sides: [(along, a), (across, b)], limit: 0 };
            let highest =
                moves.iter().flat_map(|&(from, to)| [from, to]).map(|key| unlimited.height(key)).max()?;
            let limits = unlimited.diagonals().map(|diagonal| diagonal + MARGIN);
            let limit = limits.into_iter().filter(|&limit| limit >= highest).min()?;
            // Past the end of play, rules such as `if lo != hi` have moves that lead further out.
            let tight = (limit - 2 * MARGIN..limit).contains(&highest).then_some(highest);
            Some([limit].into_iter().chain(tight).map(move |limit| Self { limit, ..unlimited }))
        };
        [[1, 1], [1, -1], [-1, 1], [-1, -1]]
            .into_iter()
            .filter_map(fitted)
            .flatten()
            .filter(Self::saves_much)
            .collect()
    }

    fn height(&self, key: Key) -> i64 {
        self.sides.iter().map(|&(axis, sign)| sign * axis.digit(key) as i64).sum()
    }

    /// The heights of the two corners of the box that are neither the lowest nor the highest.
    fn diagonals(&self) -> [i64; 2] {
        let [a, b] = self.sides.map(|(axis, sign)| sign * (axis.radix as i64 - 1));
        [a.min(0) + b.max(0), a.max(0) + b.min(0)]
    }

    fn saves_much(&self) -> bool {
        let [(along, _), (across, _)] = self.sides;
        let kept = |digit| self.digits_at(digit * across.weight).count() as u64;
        let rows = (0..across.radix).step_by((across.radix / LEAST_SIDE) as usize);
        let all = along.radix * rows.clone().count() as u64;
        all - rows.map(kept).sum::<u64>() >= all / LEAST_SAVING
    }

    pub(super) fn holds(&self, key: Key) -> bool {
        self.height(key) <= self.limit
    }

    /// The digits that it has along the row of `key`.
    fn digits_at(&self, key: Key) -> Range<u64> {
        let [(along, sign), (across, other_sign)] = self.sides;
        let room = self.limit - other_sign * across.digit(key) as i64;
        let within = |digit: i64| digit.clamp(0, along.radix as i64) as u64;
        if sign > 0 { 0..within(room + 1) } else { within(-room)..along.radix }
    }

    /// The places along `row` of the keys that it holds.
    pub(super) fn part_of(&self, row: Ray) -> Range<u64> {
        let (along, digits, stride) = (self.sides[0].0, self.digits_at(row.start), row.step.unsigned_abs());
        let start = row.start % (along.weight * along.radix) / stride;
        let [low, high] = [digits.start, digits.end].map(|digit| digit * along.weight / stride);
        let places = if row.step > 0 {
            [low, high].map(|end| end.saturating_sub(start))
        } else {
            [high, low].map(|end| (start + 1).saturating_sub(end))
        };
        let [first, end] = places.map(|place| place.min(row.count));
        first..end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_part_of_a_row_has_just_the_keys_that_are_held() {
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..2000 {
            let (stride, below, radix) = (random.u64(1..3), random.u64(1..4), random.u64(1..20));
            let along = Axis { weight: stride * below, radix, rising: true };
            let across = Axis { weight: along.weight * radix, radix: 20, rising: true };
            let sides = [along, across].map(|axis| (axis, if random.bool() { 1 } else { -1 }));
            let triangle = Triangle { sides, limit: random.i64(-30..30) };
            let (first, length) = (across.weight * random.u64(..20), below * radix);
            let whole = Ray { start: first, step: stride as i64, count: length };
            let row = if random.bool() { whole } else { whole.reversed() }.skip(random.u64(..length));
            let held = Vec::from_iter((0..row.count).filter(|&place| triangle.holds(row.at(place))));
            assert_eq!(Vec::from_iter(triangle.part_of(row)), held, "{triangle:?} {row:?}");
        }
    }
}
