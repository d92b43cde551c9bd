//! The loop of a sweep, which solves one key after another.

mod cells;
mod descent;
mod rays;
mod relay;
mod tally;

use std::mem::offset_of;

use cells::{Cells, KNOWN_CELL, cell_of_score, leave_open};
use grundy_core::{Goal, Ledger, OnUnsolved, Side, SweepKind};
use grundy_keys::Layout;
use relay::Relay;
use tally::Tally;

use crate::abi::{Bounds, Context, Deopt};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, Flow, Val};
use crate::keys::{Packer, Split, codes};
use crate::loops::list_moves;
use crate::moves::{Delivery, Hooks};

/// The code for one length of a sequence takes as much as unrolled loops of this many instructions.
const UNROLL_FOR_LENGTH: usize = 1250;

/// What a sweep is generated from.
#[derive(Clone, Copy, Debug)]
pub struct Sweep<'a> {
    pub hooks: &'a Hooks,
    pub layout: &'a Layout,
    pub kind: SweepKind,
    pub rays: bool,
}

/// One position to solve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    key: Int,
    split: Option<Split>,
    marks: Int,
    stamp: Int,
    /// With how far on the next key is.
    relay: Option<(Relay, Int)>,
}

impl<'a> Sweep<'a> {
    pub fn generate(self, e: &mut Emitter<'a>) -> Flow {
        let kind = self.kind;
        if kind.on_unsolved == OnUnsolved::Descend {
            return self.generate_descent(e);
        }
        let [address, marks, step, count] = [
            offset_of!(Context, cells),
            offset_of!(Context, marks),
            offset_of!(Context, step),
            offset_of!(Context, count),
        ]
        .map(|field| e.asm.get(field));
        // What depends on the outer fields alone is then invariant, and Cranelift takes it out of the loop.
        let row = (kind.row / kind.sides) as i64;
        let start = e.asm.input.assuming(codes(&self.layout.field), &mut e.asm);
        let (outer, first) = e.asm.divide(start, row);
        let base = e.asm.wrapping_mul(outer, row);
        let counters =
            [(0.into(), Bounds::new(0, i32::MAX.into())), (first, Bounds::ALL), (marks, Bounds::ALL)];
        // A sweep for the winner branches on each cell, and so does not wait for it.
        let is_relayed = kind.sides == 1 && kind.goal != Goal::Outcome && !kind.defers();
        let relay = is_relayed.then(|| (Relay::new(e), step));
        let turns = |e: &mut Emitter<'a>, end| {
            Err(e.looping(counters, |e, [index, inner, marks]| {
                e.asm.set(offset_of!(Context, passed), index);
                let (more, stamp) = (e.asm.less(index, count), e.asm.wrapping_add(index, 1));
                e.unless(more, end)?;
                let inner = inner.assuming(Bounds::new(0, row - 1), &mut e.asm);
                let split = Some(Split { row: row as u64, outer, inner });
                let turn = Step { key: e.asm.wrapping_add(base, inner), split, marks, stamp, relay };
                for &side in &[Side::Left, Side::Right][..kind.sides as usize] {
                    e.nested(side, |e| self.solve_if_open(e, Cells { kind, side, address }, turn))?;
                }
                if kind.defers() {
                    leave_open(e, (Ledger::END as i64).into());
                }
                let ledger_row = i64::from(kind.defers()) * Ledger::bytes_each(kind) as i64;
                Ok([stamp, e.asm.wrapping_add(inner, step), e.asm.wrapping_add(marks, ledger_row)])
            }))
        };
        e.block(turns).map(drop)
    }

    fn solve_if_open(self, e: &mut Emitter<'a>, cells: Cells, turn: Step) -> Flow {
        let own = cells.cell_at(e, turn.key);
        let is_open = e.asm.less(own, KNOWN_CELL);
        let solve_or_skip = |e: &mut Emitter<'a>, is_open| {
            if is_open {
                self.solve(e, cells, turn)?;
            } else {
                let skipped = e.asm.get(offset_of!(Context, skipped));
                let skipped = e.asm.wrapping_add(skipped, 1);
                e.asm.set(offset_of!(Context, skipped), skipped);
                turn.relay.inspect(|(relay, _)| relay.clear(e));
            }
            Ok(Val::None)
        };
        e.either(|e, yes, no| e.branch(is_open, yes, no), solve_or_skip).map(drop)
    }

    fn solve(self, e: &mut Emitter<'a>, cells: Cells, turn: Step) -> Flow {
        let Self { hooks, layout, kind, rays } = self;
        let Step { key, marks, stamp, relay, .. } = turn;
        let value = e.block(|e, solved| {
            e.facts.ownership.begin_position();
            let first = e.push_var(Val::int(if kind.goal == Goal::Score { i64::MIN } else { 0 }));
            let second = e.push_var(Val::int(0));
            let relay = relay.map(|(relay, _)| relay);
            let tally = Tally { hooks, cells, first, second, marks, stamp, key, relay, solved };
            let value = |e: &mut Emitter<'a>, length| {
                let packer = Packer::of_length(e, layout, turn.key, turn.split, length)?;
                let arguments = hooks.arguments(e, packer.position())?;
                list_moves(e, Delivery::new(hooks, packer, tally), cells.side, &arguments, rays)?;
                if kind.defers() { Ok(tally.seen(e)) } else { tally.conclude(e, &arguments) }.map(Val::Int)
            };
            // With its length known, a sequence is in registers, and most of a move's key is a constant.
            let lengths = if e.effort.is_thorough { layout.field.common_lengths() } else { Vec::new() };
            for length in lengths.into_iter().take(e.effort.unroll / UNROLL_FOR_LENGTH) {
                let (other, height) = (e.label(), e.vars.len());
                let flow = e.nested(length, |e| value(e, Some((length, other))));
                e.fall_into(solved, flow)?;
                e.land(other)?;
                e.vars.truncate(height);
            }
            value(e, None)
        })?;
        let value = value.whole().expect("it is a number");
        if kind.defers() {
            if kind.has_few_cells() {
                e.asm.store(marks, 0, value);
            }
            return Ok(());
        }
        relay.inspect(|&(relay, step)| relay.pass_on(e, value, step));
        let cell = if kind.goal == Goal::Score { cell_of_score(e, value) } else { value };
        let is_too_large = e.asm.less(kind.largest as i64, cell);
        e.when(is_too_large, |e| {
            e.asm.make_cold(e.asm.block);
            e.asm.set(offset_of!(Context, answer), cell);
            e.asm.give_up(Deopt::TooLarge);
            Err(Cut::Dead)
        })?;
        if kind.on_unsolved == OnUnsolved::Descend {
            // Another thread may have got there first.
            let (old, solved) = (cells.cell_at(e, turn.key), e.asm.get(offset_of!(Context, passed)));
            let is_new = e.asm.less(old, KNOWN_CELL);
            let solved = e.asm.wrapping_add(solved, is_new);
            e.asm.set(offset_of!(Context, passed), solved);
        }
        cells.store(e, key, cell);
        Ok(())
    }
}
