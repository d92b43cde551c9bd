//! Loops that become rays: a loop over a range whose only work is one move, to a key that is affine in
//! the loop's variable.
//!
//! The body is generated twice with no loop, for the first value and the last. Every check in it says that
//! some affine number lies in an interval, so what holds at both ends holds between them.

use cranelift_codegen::entity::EntityRef;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Inst, InstBuilder, Opcode, Value};
use hashbrown::HashMap;

use crate::abi::Bounds;
use crate::asm::{Asm, Int};
use crate::emit::{Cut, Emitter, FUEL_LEFT, Flow, Val, Visit, alive};
use crate::infer::Flag;

/// How a value depends on the loop's variable, if it does.
#[derive(Clone, Copy, PartialEq)]
enum Dependence {
    Affine,
    /// It says whether an affine number is in an interval.
    Check,
}

/// Whether the instructions from `first` on do nothing with `variable` but affine arithmetic and checks.
fn is_affine(asm: &Asm, first: usize, variable: Value, keys: &[Int]) -> bool {
    let (dfg, mut found) = (&asm.func.dfg, HashMap::<_, _>::from([(variable, Dependence::Affine)]));
    for inst in (first..asm.size()).map(Inst::new) {
        let operands: Vec<Dependence> =
            dfg.inst_args(inst).iter().filter_map(|value| found.get(value).copied()).collect();
        let data = dfg.insts[inst];
        let results: &[Dependence] = match (data.opcode(), &operands[..]) {
            (_, []) | (Opcode::Brif, [Dependence::Check]) => &[],
            (Opcode::Uextend, [Dependence::Check]) => &[Dependence::Check],
            _ if operands.contains(&Dependence::Check) => return false,
            (Opcode::Iadd | Opcode::Isub | Opcode::SaddOverflow | Opcode::SsubOverflow, _)
            | (Opcode::Imul | Opcode::SmulOverflow, [_]) => &[Dependence::Affine, Dependence::Check],
            (Opcode::Icmp, _) if data.cond_code() != Some(IntCC::NotEqual) => &[Dependence::Check],
            _ => return false,
        };
        found.extend(dfg.inst_results(inst).iter().copied().zip(results.iter().copied()));
    }
    keys.iter().all(|key| key.ssa().and_then(|key| found.get(&key)) != Some(&Dependence::Check))
}

impl<'a> Emitter<'a> {
    pub fn may_be_ray(&self) -> bool {
        self.brief.rays && self.sink.takes_rays() && !self.facts.has(Flag::NoRay, self.site())
    }

    /// Generates the loop over `range` as a ray, or finds that it is none and voids the pass.
    pub fn ray(&mut self, range: &Val, count: Int, visit: Visit<'_, 'a>) -> Flow {
        let site = self.site();
        let flow = self.when(count, |this| {
            let (before, last) = (this.vars.clone(), this.asm.plus(count, -1));
            let Some(firsts) = this.probe(range, 0.into(), visit)? else {
                return Err(this.rule_out(Flag::NoRay, site));
            };
            if this.vars.get(FUEL_LEFT) != before.get(FUEL_LEFT) {
                return Err(this.rule_out(Flag::NoRay, site));
            }
            this.poison_changes(&before, site);
            let Some(lasts) = this.probe(range, last, visit)?.filter(|lasts| lasts.len() == firsts.len())
            else {
                return Err(this.rule_out(Flag::NoRay, site));
            };
            let (steps, mut lines) = (this.asm.max(last, 1), Vec::new());
            for (first, last) in firsts.into_iter().zip(lasts) {
                let span = this.asm.minus(last, first);
                lines.extend([first, this.asm.divide(span, steps).0]);
            }
            this.notes.rays.push(this.place.span);
            this.deliver_ray(&lines, count)
        });
        if flow == Err(Cut::Dead) { Err(self.rule_out(Flag::NoRay, site)) } else { flow }
    }

    /// Voids the pass, so that the next does not try the loop at `site` in this way.
    pub fn rule_out(&mut self, way: Flag, site: u64) -> Cut {
        self.facts.raise(way, site);
        Cut::Restart
    }

    /// Marks the variables that differ from `before`. Turns are skipped, so whatever reads what another turn
    /// wrote rules out rays at `site`.
    pub fn poison_changes(&mut self, before: &[Val], site: u64) {
        let changed = self.vars.iter_mut().zip(before).filter(|(var, old)| **var != **old);
        changed.for_each(|(var, _)| *var = Val::Token(site));
    }

    /// The item of `range` at `index`. The turn stands for all, so it gets the bounds of all, and a value of
    /// its own to follow.
    pub fn loop_variable(&mut self, range: &Val, index: Int) -> Flow<Int> {
        let anywhere = Int::new(self.asm.ssa(index), Bounds::NATURAL);
        let number = self.item_at(range, anywhere)?.whole().expect("a range holds integers");
        let (value, zero) = (self.asm.ssa(number), self.asm.ssa(0));
        Ok(Int::new(self.asm.cursor().ins().iadd(value, zero), number.bounds()))
    }

    /// The keys of the one move that the turn at `index` makes, if that is all that it does.
    fn probe(&mut self, range: &Val, index: Int, visit: Visit<'_, 'a>) -> Flow<Option<Vec<Int>>> {
        let variable = self.loop_variable(range, index)?;
        let (first, effects, outer) = (self.asm.size(), self.asm.effects, self.probed.replace(Vec::new()));
        let flow = alive(visit(self, Val::Int(variable)));
        let moves = std::mem::replace(&mut self.probed, outer).unwrap_or_default();
        let is_plain = flow?.is_some() && self.asm.effects == effects;
        let [keys] = &moves[..] else { return Ok(None) };
        Ok((is_plain
            && matches!(keys.len(), 1 | 2)
            && variable.ssa().is_none_or(|variable| is_affine(&self.asm, first, variable, keys)))
        .then(|| keys.clone()))
    }
}
