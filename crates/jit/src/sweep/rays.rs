//! In a sweep, the cells along a ray are read by a loop that does nothing else.

use grundy_core::Outcome;

use super::cells::{KNOWN_CELL, wait_for};
use super::tally::{Tally, cell_of};
use crate::abi::Bounds;
use crate::asm::{Asm, Int, LANES, PAIR_LANES, Pairs};
use crate::emit::{Emitter, Flow, Val};
use crate::moves::Line;

/// A long ray is read this many cells to a turn.
const UNROLLED: i64 = 4;
const SHORTEST_UNROLLED: i64 = 16;

impl Tally<'_> {
    /// Generates `visit` on the cells at each of `count` places along `lines`.
    fn along<const N: usize>(
        &self,
        e: &mut Emitter,
        lines: [Line; N],
        count: Int,
        visit: impl Fn(&mut Emitter, [Int; N]) -> Flow,
    ) -> Flow {
        let kind = self.cells.kind;
        let strides =
            lines.map(|line| e.asm.wrapping_mul(line.step, i64::from(kind.width) * kind.sides as i64));
        let addresses = lines.map(|line| self.cells.turned().address_of(e, line.first));
        let addresses = addresses.map(|address| e.push_var(Val::Int(address)));
        let left = e.push_var(Val::Int(count));
        e.burn(count);
        let widths: &[i64] = if count.high() >= SHORTEST_UNROLLED { &[UNROLLED, 1] } else { &[1] };
        for &width in widths {
            let turn = |e: &mut Emitter, end| {
                let has_more = e.asm.at_most(width, e.word(left));
                e.unless(has_more, end)?;
                for at in 0..width {
                    let cells = std::array::from_fn(|line| {
                        let offset = e.asm.wrapping_mul(strides[line], at);
                        let address = e.asm.wrapping_add(e.word(addresses[line]), offset);
                        e.asm.load_bytes(kind.width, address, 0, Bounds::new(0, kind.largest as i64))
                    });
                    e.nested(at, |e| visit(e, cells))?;
                }
                for (var, step) in addresses.into_iter().zip(strides).chain([(left, (-1).into())]) {
                    let step = e.asm.wrapping_mul(step, width);
                    let next = e.asm.wrapping_add(e.word(var), step);
                    e.set_word(var, next);
                }
                Ok([])
            };
            e.nested(width, |e| e.block(|e, end| Err(e.looping([], |e, []| turn(e, end)))))?;
        }
        e.vars.truncate(addresses[0]);
        Ok(())
    }

    /// Only the least cell along a ray matters to the winner, and neighbouring cells are read together.
    pub(super) fn scan_for_loss(&self, e: &mut Emitter, line: Line, count: Int) -> Flow {
        let (stride, is_long) = (e.asm.abs(line.step), e.asm.less(LANES - 1, count));
        let is_close = e.asm.equal(stride, 1);
        let is_scanned = e.asm.and(is_close, is_long);
        let read = |e: &mut Emitter, is_scanned: bool| {
            if !is_scanned {
                return e.nested("keys", |e| self.mark_line(e, line, count));
            }
            let address = self.lowest_address(e, line, count);
            let cell = e.asm.least_byte(address, count, cell_of(Outcome::Win));
            self.see(e, cell, None)
        };
        e.either(
            |e, yes, no| e.branch(is_scanned, yes, no),
            |e, is_scanned| read(e, is_scanned).map(|()| Val::None),
        )
        .map(drop)
    }

    fn lowest_address(&self, e: &mut Emitter, line: Line, count: Int) -> Int {
        let steps = e.asm.wrapping_add(count, -1);
        let span = e.asm.wrapping_mul(steps, line.step);
        let last = e.asm.wrapping_add(line.first, span);
        let lowest = e.asm.min(line.first, last);
        self.cells.address_of(e, lowest)
    }

    pub(super) fn mark_line(&self, e: &mut Emitter, line: Line, count: Int) -> Flow {
        self.along(e, [line], count, |e, [cell]| self.see(e, cell, None))
    }

    /// Counts the sums of a position on each line, and of those that are `fixed`.
    pub(super) fn mark_sums(&self, e: &mut Emitter, lines: [Line; 2], fixed: &[Int], count: Int) -> Flow {
        let mut rest = Int::from(0);
        for &key in fixed {
            let value = self.cells.value_at(e, key)?;
            rest = e.asm.xor(rest, value);
        }
        let (kind, steps) = (self.cells.kind, lines.map(|line| line.step.constant()));
        let are_close = steps.iter().all(|step| matches!(step, Some(1 | -1))) && kind.sides == 1;
        if !(are_close && self.uses_marks() && kind.width <= 2) {
            return self.mark_each_sum(e, lines, rest, count);
        }
        let is_long = e.asm.at_most(PAIR_LANES, count);
        let mark = |e: &mut Emitter, is_long: bool| {
            if !is_long {
                return e.nested("keys", |e| self.mark_each_sum(e, lines, rest, count)).map(|()| Val::None);
            }
            e.burn(count);
            let cells = lines.map(|line| self.lowest_address(e, line, count));
            let pairs = Pairs { cells, width: kind.width, count, are_opposed: steps[0] != steps[1] };
            let stamp = |asm: &mut Asm, value| self.stamp(asm, value, KNOWN_CELL as i32);
            let are_solved = e.asm.each_nim_sum(pairs, rest, kind.largest as i64, stamp);
            wait_for(e, are_solved);
            Ok(Val::None)
        };
        e.notes.vectors.push(e.place.span);
        e.either(|e, yes, no| e.branch(is_long, yes, no), mark).map(drop)
    }

    fn mark_each_sum(&self, e: &mut Emitter, lines: [Line; 2], rest: Int, count: Int) -> Flow {
        // A cell that is not solved is below zero here, which is looked at once, at the end.
        let signs = e.push_var(Val::int(0));
        self.along(e, lines, count, |e, cells| {
            let [a, b] = cells.map(|cell| e.asm.wrapping_sub(cell, KNOWN_CELL));
            let (either, both) = (e.asm.or(a, b), e.asm.xor(a, b));
            let (seen, value) = (e.asm.or(e.word(signs), either), e.asm.xor(both, rest));
            e.set_word(signs, seen);
            let value = e.asm.and(value, self.cells.kind.largest as i64);
            if self.uses_marks() {
                self.stamp(&mut e.asm, value, KNOWN_CELL as i32);
                return Ok(());
            }
            self.see_value(e, value)
        })?;
        let are_solved = e.asm.at_most(0, e.word(signs));
        wait_for(e, are_solved);
        e.vars.truncate(signs);
        Ok(())
    }
}
