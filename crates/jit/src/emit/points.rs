//! Tables made from a table of integers: the points that moves score, in lanes of 32 bits, and running totals.
//!
//! Only differences of their items are used. Those are small, and so are exact though the items wrap.

use super::Constants;
use crate::asm::Int;

/// A table of points.
#[derive(Clone, Copy, Debug)]
pub struct Points {
    pub address: Int,
    pub length: usize,
    /// No two neighbours differ by more.
    pub largest_change: i64,
}

/// What a table is made from: the address of the items, and the arguments of [`Constants::points`].
pub type Recipe = (usize, i64, Option<i64>, bool);

impl Constants {
    /// The address of the sums of the first 0, 1, 2... items of the constant table at `base`.
    pub fn totals(&mut self, base: usize) -> Option<Int> {
        self.made_once(("totals", base as i64, 0), |this| {
            let items = this.data.words_at(base, *this.lengths.get(&base)?)?;
            let mut totals = vec![0_u64; items.len() + 1];
            for (at, &item) in items.iter().enumerate() {
                totals[at + 1] = totals[at].wrapping_add(item);
            }
            Some(totals)
        })
    }

    /// So many `times` each item of the constant table at `base`; or with a step of 1 or -1, the running totals of
    /// those in that direction. With `is_reversed` it runs from the last to the first.
    pub fn points(
        &mut self,
        base: usize,
        times: i64,
        summed: Option<i64>,
        is_reversed: bool,
    ) -> Option<Points> {
        let recipe = (base, times, summed, is_reversed);
        if let Some(&points) = self.points.get(&recipe) {
            return Some(points);
        }
        let items = self.data.words_at(base, *self.lengths.get(&base)?)?;
        let item = |at: usize| i128::from(items[at] as i64) * i128::from(times);
        let change = |at: usize| if summed.is_some() || at == 0 { item(at) } else { item(at) - item(at - 1) };
        let first = usize::from(summed.is_none());
        let largest_change = (first..items.len()).map(|at| change(at).abs()).max()?;
        let largest_change = i32::try_from(largest_change).ok()?.into();

        let mut words = vec![0_u64; items.len().div_ceil(2)];
        let lanes: &mut [i32] = &mut bytemuck::cast_slice_mut(&mut words)[..items.len()];
        lanes.iter_mut().enumerate().for_each(|(at, lane)| *lane = item(at) as i32);
        let mut total = 0_i32;
        let add_up = |lane: &mut i32| {
            total = total.wrapping_add(*lane);
            *lane = total;
        };
        match summed {
            Some(1) => lanes.iter_mut().for_each(add_up),
            Some(_) => lanes.iter_mut().rev().for_each(add_up),
            None => {}
        }
        if is_reversed {
            lanes.reverse();
        }
        let points = Points { length: items.len(), address: self.table(words), largest_change };
        self.points.insert(recipe, points);
        Some(points)
    }
}
