//! Branches and loops. Variables live in the emitter, so a merge gives parameters to those that differ.

use std::mem::offset_of;

use cranelift_codegen::ir::Block;

use super::val::Val;
use super::{Cut, Emitter, Flow, alive, mix};
use crate::abi::{Bounds, Context, Ty};
use crate::asm::Int;
use crate::infer::{Flag, Growing};

/// A loop of more turns is never unrolled.
const MOST_TURNS: i64 = 64;
/// A loop that may have more turns pays for each as it goes, since it may well break early.
const PREPAID_TURNS: i64 = 1 << 32;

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
        if edges.iter().all(|edge| self.asm.func.layout.is_cold(edge.block)) {
            self.asm.func.layout.set_cold(block);
        }
        for edge in edges {
            (self.asm.block, self.vars) = (edge.block, edge.vars);
            is_reached |= alive(self.pass(block, &passed, &[]))?.is_some();
        }
        self.open(block, &passed, merged);
        match self.vars.pop() {
            Some(value) if is_reached && value != Val::Lost => Ok(value),
            _ => Err(self.refuse("which function or generator is meant depends on the position")),
        }
    }

    /// The type for a variable that holds an `all` or `val`, unless only boxing could give them one.
    fn join_var(&mut self, all: &Ty, val: &Val, may_box: bool) -> Option<Ty> {
        if let Val::Gathering(place, _) = *val {
            self.facts.raise(Flag::Growing, place);
            self.facts.is_broken = true;
        }
        let ty = val.ty()?;
        let joined = self.facts.join(all, &ty);
        let boxes = joined == Ty::Dyn && [all, &ty].iter().any(|ty| !matches!(ty, Ty::Dyn | Ty::Never));
        (may_box || !boxes).then_some(joined)
    }

    /// Ends the block with a jump that passes `extra` and then the variables in `passed`.
    fn pass(&mut self, to: Block, passed: &[(usize, Ty)], extra: &[Int]) -> Flow {
        let mut words = extra.to_vec();
        for (var, ty) in passed {
            self.coerce(&self.vars[*var].clone(), ty)?.spread(ty, &mut words);
        }
        self.asm.jump(to, &words);
        Ok(())
    }

    fn open(&mut self, block: Block, passed: &[(usize, Ty)], vars: Vec<Val>) {
        (self.asm.block, self.vars) = (block, vars);
        for (var, ty) in passed {
            self.vars[*var] = Val::assemble(ty, &mut |bounds| self.asm.parameter(block, bounds));
        }
    }

    /// Generates a loop that ends only by a jump. `turn` maps its own counters, which have the given first
    /// values and bounds, to their next values.
    pub fn looping<const N: usize>(
        &mut self,
        counters: [(Int, Bounds); N],
        turn: impl FnOnce(&mut Self, [Int; N]) -> Flow<[Int; N]>,
    ) -> Cut {
        self.try_looping(counters, turn).err().unwrap_or(Cut::Dead)
    }

    fn try_looping<const N: usize>(
        &mut self,
        counters: [(Int, Bounds); N],
        turn: impl FnOnce(&mut Self, [Int; N]) -> Flow<[Int; N]>,
    ) -> Flow {
        let (place, height) = (mix(self.here(), (N, self.vars.len())), self.vars.len());
        let (mut carried, mut vars) =
            (self.facts.loops.remove(&place).unwrap_or_default(), self.vars.clone());
        for (&var, growing) in carried.range_mut(..height) {
            let val = std::mem::replace(&mut vars[var], Val::Lost);
            *growing = growing.take().and_then(|Growing { ty, steps }| {
                Some(Growing { ty: self.join_var(&ty, &val, false)?, steps })
            });
        }
        let typed = |(&var, growing): (&usize, &Option<Growing>)| Some((var, growing.as_ref()?.ty.clone()));
        let passed: Vec<(usize, Ty)> = carried.range(..height).filter_map(typed).collect();
        self.facts.loops.insert(place, carried.clone());

        let (header, arena) = (self.asm.new_block(), self.asm.get(offset_of!(Context, arena_at)));
        let entry = self.vars.clone();
        let entered = self.pass(header, &passed, &counters.map(|(first, _)| first));
        let counters = counters.map(|(_, bounds)| self.asm.parameter(header, bounds));
        self.open(header, &passed, vars);
        if alive(entered)?.is_none() {
            return Err(self.fail());
        }
        self.asm.effects += 1;
        let (began, allocations, before) = (self.asm.size(), self.allocations, self.vars.clone());
        let keeper = std::mem::replace(&mut self.oldest_keeper, usize::MAX);
        let next = self.nested("turn", |this| turn(this, counters));
        let is_self_contained = self.oldest_keeper >= began;
        self.oldest_keeper = self.oldest_keeper.min(keeper);
        let next = next?;

        let mut is_settled = true;
        for (var, old) in before.iter().enumerate() {
            let new = self.vars.get(var).cloned().unwrap_or(Val::Lost);
            if let (&Val::Int(first), &Val::Int(now), &Val::Int(next)) = (&entry[var], old, &new)
                && let Some(reach) = self.asm.reach_of_counter(first, now, next)
                && let Some(Some(Growing { ty: Ty::Int(bounds), .. })) = carried.get_mut(&var)
            {
                is_settled &= bounds.hull(reach) == *bounds;
                *bounds = bounds.hull(reach);
            } else if new != *old && *old != Val::Lost {
                let growing = carried.entry(var).or_insert_with(|| {
                    is_settled = false;
                    Some(Growing { ty: old.ty()?, steps: 2 })
                });
                let joined =
                    self.join_var(growing.as_ref().map_or(&Ty::Never, |growing| &growing.ty), &new, false);
                match (growing.as_mut(), joined) {
                    (Some(growing), Some(ty)) => is_settled &= !self.facts.grow(growing, &ty),
                    _ => is_settled &= growing.take().is_none(),
                }
            }
        }
        self.facts.loops.insert(place, carried);
        self.facts.is_stale |= !is_settled;
        if is_settled {
            // Where nothing made in a turn outlives it, the next turn reuses its memory, still in the cache.
            let carries_address = passed.iter().any(|(_, ty)| ty.has_address());
            if self.allocations > allocations && is_self_contained && !carries_address {
                self.asm.set(offset_of!(Context, arena_at), arena);
            }
            self.pass(header, &passed, &next)?;
        }
        self.check_unbroken()
    }

    /// Generates `turn` for each index below `count`, as straight code if `count` is a small constant.
    pub fn counted(&mut self, count: Int, turn: &dyn Fn(&mut Self, Int) -> Flow) -> Flow {
        if self.unrolls(count) {
            return self.unrolled(count.low(), turn);
        }
        let is_prepaid = count.high() <= PREPAID_TURNS;
        if is_prepaid {
            self.burn(count);
        }
        self.block(|this, end| {
            Err(this.looping([(0.into(), Bounds::new(0, count.high()))], |this, [index]| {
                let more = this.asm.less(index, count);
                this.unless(more, end)?;
                if !is_prepaid {
                    this.burn(1.into());
                }
                let index = index.assuming(Bounds::new(0, count.high() - 1));
                turn(this, index)?;
                Ok([this.asm.plus(index, 1)])
            }))
        })
        .map(drop)
    }

    pub fn unrolls(&self, count: Int) -> bool {
        count.constant().is_some_and(|count| {
            count < 2
                || (count <= MOST_TURNS
                    && self.brief.unroll > 0
                    && !self.facts.has(Flag::Rolled, self.site()))
        })
    }

    fn unrolled(&mut self, count: i64, turn: &dyn Fn(&mut Self, Int) -> Flow) -> Flow {
        let (site, began) = (self.site(), self.asm.size());
        for index in 0..count {
            self.on_path((site, index), |this| turn(this, index.into()))?;
            if count > 1 && self.asm.size() - began > self.brief.unroll {
                self.facts.raise(Flag::Rolled, site);
                self.facts.has_rolled = true;
                return Err(Cut::Restart);
            }
        }
        Ok(())
    }

    /// A loop of the compiler's own, over words alone: `turn` maps an index and `state` to the next state.
    pub fn fold<const N: usize>(
        &mut self,
        count: Int,
        mut state: [Int; N],
        turn: impl Fn(&mut Self, Int, [Int; N]) -> Flow<[Int; N]>,
    ) -> Flow<[Int; N]> {
        if let Some(count @ ..=16) = count.constant() {
            for index in 0..count {
                state = turn(self, index.into(), state)?;
            }
            return Ok(state);
        }
        let header = self.asm.new_block();
        self.asm.effects += 1;
        self.asm.jump(header, &[&[0.into()], &state[..]].concat());
        self.asm.block = header;
        let index = self.asm.parameter(header, Bounds::new(0, count.high()));
        let state = state.map(|_| self.asm.parameter(header, Bounds::ALL));
        let more = self.asm.less(index, count);
        let ([body, end], vars) = (self.asm.fork(more), self.vars.clone());
        self.asm.block = body;
        let index = index.assuming(Bounds::new(0, count.high() - 1));
        if let Some(next) = alive(turn(self, index, state))? {
            let index = self.asm.plus(index, 1);
            self.asm.jump(header, &[&[index], &next[..]].concat());
        }
        (self.asm.block, self.vars) = (end, vars);
        Ok(state)
    }
}
