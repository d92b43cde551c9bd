//! A sweep of one key, which calls itself on each position that it needs.

use std::mem::offset_of;

use grundy_core::{Goal, Side};

use super::cells::{Cells, charge};
use super::{Step, Sweep};
use crate::abi::{Bounds, Context, Deopt, SPARE_MARKS};
use crate::emit::{Cut, Emitter, Flow, Val};

/// A call costs as much as this many turns of a loop.
const CALL: i64 = 8;

impl<'a> Sweep<'a> {
    pub(super) fn generate_descent(self, e: &mut Emitter<'a>) -> Flow {
        let kind = self.kind;
        let [address, marks, marks_end, stamp, arena] = [
            offset_of!(Context, cells),
            offset_of!(Context, marks),
            offset_of!(Context, keys_end),
            offset_of!(Context, count),
            offset_of!(Context, arena_at),
        ]
        .map(|field| e.asm.get(field));
        // Each call has a row of marks of its own, and a stamp that no call has had.
        let row = if kind.goal == Goal::Grundy {
            size_of::<u32>() as i64 * (kind.largest as i64 + SPARE_MARKS as i64)
        } else {
            0
        };
        let (next_marks, stamp) = (e.asm.wrapping_add(marks, row), e.asm.wrapping_add(stamp, 1));
        let has_room = e.asm.is_not_above(next_marks, marks_end);
        e.asm.require_stack();
        e.asm.with_deopt(Deopt::None, |asm| asm.require(has_room));
        e.asm.set(offset_of!(Context, marks), next_marks);
        e.asm.set(offset_of!(Context, count), stamp);
        e.burn(CALL.into());

        let node = e.asm.input.assuming(Bounds::new(0, kind.row as i64 - 1), &mut e.asm);
        let (key, is_right) = e.asm.divide(node, kind.sides as i64);
        let solve = |e: &mut Emitter<'a>, is_right| {
            let side = if is_right { Side::Right } else { Side::Left };
            e.nested(side, |e| {
                self.solve(
                    e,
                    Cells { kind, side, address },
                    Step { key, split: None, marks, stamp, relay: None },
                )
            })?;
            Ok(Val::None)
        };
        e.either(|e, yes, no| e.branch(is_right, yes, no), solve)?;

        e.asm.set(offset_of!(Context, marks), marks);
        e.asm.set(offset_of!(Context, arena_at), arena);
        charge(e);
        // The fuel in the context is what each position starts with, so it is not written back.
        e.asm.finish(0);
        Err(Cut::Dead)
    }
}
