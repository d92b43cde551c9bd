//! Loops that become several rays: those with one move, and with tests, `min` or `max` of affine numbers.
//!
//! The body is generated so that it notes how it decides each comparison. The run time then
//! [picks the turns to run](runtime::next_turn).

use std::mem::offset_of;

use cranelift_codegen::entity::EntityRef;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{BlockArg, Inst, InstructionData, Opcode, Value};
use hashbrown::HashSet;

use super::sink::Sink;
use crate::abi::{Bounds, Context, Remedy};
use crate::asm::{Asm, Int};
use crate::emit::{Emitter, Flow, SECOND, Val, Visit, alive};
use crate::infer::Flag;
use crate::runtime;

/// A shorter loop is run sooner than it is cut up.
const SHORTEST: i64 = 65;
/// As many as a word has room for, after a leading 1.
const MOST_DECISIONS: usize = 31;
const DECISIONS: usize = offset_of!(Context, pieces.turn.decisions);
const PARTS: usize = offset_of!(Context, pieces.turn.parts);
const KEYS: usize = offset_of!(Context, pieces.turn.keys);

impl Asm {
    /// Notes whether `a` is below, at or above `b`, if a turn is being watched.
    pub fn note_decision(&mut self, a: Int, b: Int) {
        let Some(count) = self.decisions.take() else { return };
        let (before, below, above) = (self.get(DECISIONS), self.less(a, b), self.less(b, a));
        let decisions = [below, above].into_iter().fold(before, |word, bit| {
            let doubled = self.plus(word, word);
            self.plus(doubled, bit)
        });
        self.report(DECISIONS, decisions);
        self.decisions = Some(count + 1);
    }

    /// Notes the move of a turn, if one is being watched.
    pub fn note_move(&mut self, keys: &[Int]) {
        if self.decisions.is_some() {
            self.report(PARTS, Int::of(keys.len()));
            keys.iter().take(2).enumerate().for_each(|(at, &key)| self.report(KEYS + 8 * at, key));
        }
    }

    /// A store that is no effect of the rules.
    fn report(&mut self, field: usize, word: Int) {
        self.set(field, word);
        self.effects -= 1;
    }

    /// Whether all that the instructions from `first` on make of `variable` is affine, on each way through.
    fn is_affine_in_pieces(&self, first: usize, variable: Value) -> bool {
        let (dfg, mut affine) = (&self.func.dfg, HashSet::<_>::from([variable]));
        for inst in (first..self.size()).map(Inst::new) {
            if let InstructionData::Jump { destination, .. } = dfg.insts[inst] {
                let parameters = dfg.block_params(destination.block(&dfg.value_lists));
                for (argument, &parameter) in destination.args(&dfg.value_lists).zip(parameters) {
                    if matches!(argument, BlockArg::Value(value) if affine.contains(&value)) {
                        affine.insert(parameter);
                    }
                }
            }
            let operands = dfg.inst_args(inst).iter().filter(|value| affine.contains(*value)).count();
            match (dfg.insts[inst].opcode(), operands) {
                (_, 0) | (Opcode::Icmp | Opcode::Brif | Opcode::Store, _) => {}
                (Opcode::Iadd | Opcode::Isub | Opcode::SaddOverflow | Opcode::SsubOverflow, _)
                | (Opcode::Smin | Opcode::Smax | Opcode::Select, _)
                | (Opcode::Imul | Opcode::SmulOverflow, 1) => _ = affine.insert(dfg.first_result(inst)),
                _ => return false,
            }
        }
        true
    }

    /// Notes a comparison, of which an unsigned one turns on the signs as well.
    pub fn note_comparison(&mut self, condition: IntCC, a: Int, b: Int) {
        self.note_decision(a, b);
        if matches!(condition, IntCC::UnsignedLessThan | IntCC::UnsignedLessThanOrEqual) {
            [a, b].into_iter().for_each(|n| self.note_decision(n, 0.into()));
        }
    }
}

impl<'a> Emitter<'a> {
    pub fn may_be_pieces(&self, count: Int) -> bool {
        self.brief.rays
            && count.high() >= SHORTEST
            && matches!(self.sink, Sink::Buffer)
            && self.probed.is_none()
            && !self.facts.has(Flag::NoPieces, self.site())
    }

    /// Generates the loop over `range` as rays, or finds that it cannot be and voids the pass.
    pub fn pieces(&mut self, range: &Val, count: Int, visit: Visit<'_, 'a>) -> Flow {
        let site = self.site();
        self.when(count, |this| {
            // A first turn shows which variables the turns assign.
            let before = this.vars.clone();
            this.on_path("first", |this| this.watch_turn(site, range, 0.into(), visit))?;
            this.poison_changes(&before, site);
            let poisoned = this.vars.clone();
            this.asm.set(offset_of!(Context, records_at), this.word(SECOND));
            this.asm.set(offset_of!(Context, pieces.index), 0);
            this.asm.set(offset_of!(Context, pieces.start), 0);
            this.block(|this, end| {
                Err(this.looping([(0.into(), Bounds::NATURAL)], |this, [index]| {
                    this.watch_turn(site, range, index, visit)?;
                    this.vars.clone_from(&poisoned);
                    let next = this.asm.call(runtime::next_turn as *const (), &[this.asm.context, count]);
                    let next = this.asm.with_remedy(Remedy::Room, |asm| asm.within(next, Bounds::NATURAL));
                    let more = this.asm.less(next, count);
                    this.unless(more, end).map(|()| [next])
                }))
            })?;
            let after = this.asm.get(offset_of!(Context, records_at));
            this.set_word(SECOND, after);
            this.notes.rays.push(this.place.span);
            Ok(())
        })
    }

    /// Generates the turn at `index` so that it reports to the run time, and makes no move.
    fn watch_turn(&mut self, site: u64, range: &Val, index: Int, visit: Visit<'_, 'a>) -> Flow {
        let variable = self.loop_variable(range, index)?;
        self.asm.set(DECISIONS, 1);
        self.asm.set(PARTS, 0);
        let (first, effects, labels) =
            (self.asm.size(), self.asm.effects - self.asm.forks, self.labels.len());
        let jumps = self.jumps_to_first(labels);
        (self.asm.decisions, self.probed) = (Some(0), Some(Vec::new()));
        let flow = alive(visit(self, Val::Int(variable)));
        let (decisions, moves) = (self.asm.decisions.take(), self.probed.take());
        let is_fit = flow?.is_some()
            && self.asm.effects - self.asm.forks == effects
            && self.jumps_to_first(labels) == jumps
            && decisions <= Some(MOST_DECISIONS)
            && matches!(moves.as_deref(), Some([keys]) if matches!(keys.len(), 1 | 2))
            && variable.ssa().is_some_and(|variable| self.asm.is_affine_in_pieces(first, variable));
        if is_fit { Ok(()) } else { Err(self.rule_out(Flag::NoPieces, site)) }
    }
}
