//! Branches. Variables live in the emitter, so a merge gives parameters to those that differ.

use super::val::Val;
use super::{Cut, Emitter, Flow, alive};
use crate::abi::Ty;
use crate::asm::{Block, Int};
use crate::infer::Flag;

/// A point that code jumps forward to.
#[derive(Clone, Copy, Debug)]
pub struct Label(usize);

/// The jumps to a label so far. Their blocks are left open until it is known what they must pass.
#[derive(Debug)]
pub struct Edges {
    height: usize,
    edges: Vec<Edge>,
}

#[derive(Debug)]
struct Edge {
    block: Block,
    vars: Vec<Val>,
    value: Val,
}

impl Emitter<'_> {
    pub fn label(&mut self) -> Label {
        self.labels.push(Edges { height: self.vars.len(), edges: Vec::new() });
        Label(self.labels.len() - 1)
    }

    pub fn jump_with(&mut self, label: Label, value: Val) -> Cut {
        let edge = Edge { block: self.asm.block, vars: std::mem::take(&mut self.vars), value };
        self.labels[label.0].edges.push(edge);
        Cut::Dead
    }

    /// The labels so far.
    pub fn labels(&self) -> usize {
        self.labels.len()
    }

    /// How many jumps wait for the first `labels` labels.
    pub fn jumps_to_first(&self, labels: usize) -> usize {
        self.labels[..labels].iter().map(|label| label.edges.len()).sum()
    }

    pub fn jump(&mut self, label: Label) -> Cut {
        self.jump_with(label, Val::None)
    }

    pub fn branch(&mut self, condition: Int, yes: Label, no: Label) -> Cut {
        match self.asm.is_nonzero(condition).constant() {
            Some(truth) => self.jump(if truth != 0 { yes } else { no }),
            None => {
                let ([if_so, if_not], vars) = (self.asm.fork(condition), self.vars.clone());
                self.asm.block = if_so;
                self.jump(yes);
                (self.asm.block, self.vars) = (if_not, vars);
                self.jump(no)
            }
        }
    }

    /// Jumps to `label` if `condition` is zero, and else goes on.
    pub fn unless(&mut self, condition: Int, label: Label) -> Flow {
        let next = self.label();
        self.branch(condition, next, label);
        self.land(next).map(drop)
    }

    /// Sends the code that `flow` ended, if it got to its end, on to `label`.
    pub fn fall_into(&mut self, label: Label, flow: Flow<Val>) -> Flow {
        alive(flow)?.map(|value| self.jump_with(label, value));
        Ok(())
    }

    /// Generates code that may jump to its own end, with a value.
    pub fn block(&mut self, emit: impl FnOnce(&mut Self, Label) -> Flow<Val>) -> Flow<Val> {
        let end = self.label();
        let flow = emit(self, end);
        self.fall_into(end, flow)?;
        self.land(end)
    }

    /// Generates `emit(true)` and `emit(false)`, of which `decide` picks one to run.
    pub fn either(
        &mut self,
        decide: impl FnOnce(&mut Self, Label, Label) -> Cut,
        emit: impl Fn(&mut Self, bool) -> Flow<Val>,
    ) -> Flow<Val> {
        let (yes, no, end) = (self.label(), self.label(), self.label());
        alive::<()>(Err(decide(self, yes, no)))?;
        for (label, truth) in [(yes, true), (no, false)] {
            let flow = self.land(label).and_then(|_| emit(self, truth));
            self.fall_into(end, flow)?;
        }
        self.land(end)
    }

    /// Generates code that runs only if `condition` is nonzero.
    pub fn when(&mut self, condition: Int, emit: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let guarded =
            |this: &mut Self, end| this.unless(condition, end).and_then(|()| emit(this)).map(|()| Val::None);
        self.block(guarded).map(drop)
    }

    /// Goes on from `label`, with the value that the jumps to it brought.
    pub fn land(&mut self, label: Label) -> Flow<Val> {
        let (height, mut edges) =
            (self.labels[label.0].height, std::mem::take(&mut self.labels[label.0].edges));
        if edges.len() < 2 {
            let edge = edges.pop().ok_or(Cut::Dead)?;
            (self.asm.block, self.vars) = (edge.block, edge.vars);
            return Ok(edge.value);
        }
        // The value is merged as one more variable, but one that must be kept whatever that takes.
        for edge in &mut edges {
            edge.vars.resize(height, Val::Lost);
            edge.vars.push(edge.value.clone());
        }
        let (mut merged, mut passed) = (edges[0].vars.clone(), Vec::new());
        for (var, merged) in merged.iter_mut().enumerate() {
            if edges.iter().any(|edge| edge.vars[var] != *merged) {
                let join = |all: Ty, edge: &Edge| self.join_var(&all, &edge.vars[var], var == height);
                passed.extend(edges.iter().try_fold(Ty::Never, join).map(|ty| (var, ty)));
                *merged = Val::Lost;
            }
        }
        self.check_unbroken()?;
        let (block, mut is_reached) = (self.asm.new_block(), false);
        if edges.iter().all(|edge| self.asm.is_cold(edge.block)) {
            self.asm.make_cold(block);
        }
        for edge in edges {
            (self.asm.block, self.vars) = (edge.block, edge.vars);
            if let Some(words) = alive(self.words_to_pass(&passed))? {
                self.asm.jump(block, &words);
                is_reached = true;
            }
        }
        self.open(block, &passed, merged);
        match self.vars.pop() {
            Some(value) if is_reached && value != Val::Lost => Ok(value),
            _ => Err(self.deoptimise("which function or generator is meant depends on the position")),
        }
    }

    /// The type for a variable that holds an `all` or `val`, unless only boxing could give them one.
    pub(super) fn join_var(&mut self, all: &Ty, val: &Val, may_box: bool) -> Option<Ty> {
        if let Val::Gathering(place, _) = *val {
            self.facts.flag(Flag::Growing, place);
            self.facts.is_broken = true;
        }
        let ty = val.ty()?;
        let joined = self.facts.join(all, &ty);
        let boxes = joined == Ty::Dyn && [all, &ty].iter().any(|ty| !matches!(ty, Ty::Dyn | Ty::Never));
        (may_box || !boxes).then_some(joined)
    }

    /// The words of the variables in `passed`, for a jump to a block that [`open`](Self::open) begins.
    pub(super) fn words_to_pass(&mut self, passed: &[(usize, Ty)]) -> Flow<Vec<Int>> {
        let mut words = Vec::new();
        for (var, ty) in passed {
            self.coerce(&self.vars[*var].clone(), ty)?.spread(ty, &mut words);
        }
        Ok(words)
    }

    pub(super) fn open(&mut self, block: Block, passed: &[(usize, Ty)], vars: Vec<Val>) {
        (self.asm.block, self.vars) = (block, vars);
        for (var, ty) in passed {
            self.vars[*var] = Val::assemble(ty, &mut |bounds| self.asm.parameter(block, bounds));
        }
    }
}
