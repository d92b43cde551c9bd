//! The loop of a sweep, which solves one key after another.

mod tally;

use std::mem::offset_of;

use grundy_core::{Goal, Ledger, Side, SweepKind};
use tally::KNOWN_CELL;
pub use tally::Tally;

use crate::abi::{Bounds, Context, Remedy};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, FIRST, Flow, SECOND, Val};
use crate::keys::{Split, codes};
use crate::loops::Sink;

impl Emitter<'_> {
    pub fn sweep(&mut self, kind: SweepKind) -> Flow {
        let [cells, marks, step, count] = [
            offset_of!(Context, cells),
            offset_of!(Context, marks),
            offset_of!(Context, step),
            offset_of!(Context, count),
        ]
        .map(|field| self.asm.get(field));
        // What depends on the outer fields alone is then invariant, and Cranelift takes it out of the loop.
        let row = (kind.row / kind.sides) as i64;
        let (outer, first) = self.asm.divide(self.asm.input.assuming(codes(self.brief.layout)), row);
        let base = self.asm.times(outer, row);
        let counters =
            [(0.into(), Bounds::new(0, i32::MAX.into())), (first, Bounds::ALL), (marks, Bounds::ALL)];
        let turns = |this: &mut Self, end| {
            Err(this.looping(counters, |this, [index, inner, marks]| {
                let inner = inner.assuming(Bounds::new(0, row - 1));
                let key = this.asm.plus(base, inner);
                this.asm.set(offset_of!(Context, passed), index);
                let (more, stamp) = (this.asm.less(index, count), this.asm.plus(index, 1));
                this.unless(more, end)?;
                for &side in &[Side::Left, Side::Right][..kind.sides as usize] {
                    let tally = Tally { kind, side, cells, marks, stamp, solved: this.label() };
                    this.nested(side, |this| {
                        this.solve_if_open(tally, key, Split { row: row as u64, outer, inner })
                    })?;
                }
                if kind.defers {
                    this.leave_open((Ledger::END as i64).into());
                }
                let ledger_row = i64::from(kind.defers) * (kind.largest as i64 + 1);
                Ok([stamp, this.asm.plus(inner, step), this.asm.plus(marks, ledger_row)])
            }))
        };
        self.block(turns).map(drop)
    }

    fn solve_if_open(&mut self, tally: Tally, key: Int, split: Split) -> Flow {
        let own = self.cell_at(tally, key);
        let is_open = self.asm.less(own, KNOWN_CELL);
        let solve_or_skip = |this: &mut Self, is_open| {
            if is_open {
                this.solve(tally, key, split)?;
            } else {
                let skipped = this.asm.get(offset_of!(Context, skipped));
                let skipped = this.asm.plus(skipped, 1);
                this.asm.set(offset_of!(Context, skipped), skipped);
            }
            Ok(Val::None)
        };
        self.either(|this, yes, no| this.branch(is_open, yes, no), solve_or_skip).map(drop)
    }

    fn solve(&mut self, tally: Tally, key: Int, split: Split) -> Flow {
        self.sink = Sink::Tally(tally);
        self.set_word(FIRST, if tally.kind.goal == Goal::Score { i64::MIN } else { 0 }.into());
        self.set_word(SECOND, 0.into());
        let arguments = self.enter_position(key, Some(split))?;
        if tally.kind.defers {
            let flow = self.list_moves(tally.side, &arguments).map(|()| Val::None);
            return self.fall_into(tally.solved, flow).and_then(|()| self.land(tally.solved)).map(drop);
        }
        let flow = self.list_moves(tally.side, &arguments).and_then(|()| self.conclude(tally, &arguments));
        self.fall_into(tally.solved, flow.map(Val::Int))?;
        let cell = self.land(tally.solved)?.whole().expect("a cell is a number");
        self.vars[FIRST..=SECOND].fill(Val::Lost);
        let fits = self.asm.less(cell, tally.kind.largest as i64 + 1);
        self.either(
            |this, yes, no| this.branch(fits, yes, no),
            |this, fits| {
                if fits {
                    return Ok(Val::None);
                }
                this.asm.func.layout.set_cold(this.asm.block);
                this.asm.set(offset_of!(Context, answer), cell);
                this.asm.give_up(Remedy::TooLarge);
                Err(Cut::Dead)
            },
        )?;
        let address = self.address_of(tally, key);
        self.asm.store_bytes(tally.kind.width, address, 0, cell);
        Ok(())
    }
}
