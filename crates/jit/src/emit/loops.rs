//! Loops, whose variables get the types that earlier passes saw them take.

use std::mem::offset_of;

use super::val::Val;
use super::{Cut, Emitter, Flow, alive};
use crate::abi::{Bounds, Context, Ty};
use crate::asm::Int;
use crate::infer::{EXACT_JOINS, Flag, Widening};

/// A loop of more turns is never unrolled.
const MOST_TURNS: i64 = 64;
/// The same, where their number is not known.
const BRIEF_TURNS: i64 = 7;
/// A loop that may have more turns pays for each as it goes, since it may well break early.
const PREPAID_TURNS: i64 = 1 << 32;

/// A loop of the compiler's own with up to this many turns is straight code.
const STRAIGHT_TURNS: i64 = 16;

impl Emitter<'_> {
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
        let (place, height) = (self.here().then((N, self.vars.len())), self.vars.len());
        let (mut carried, mut vars) =
            (self.facts.loops.remove(&place).unwrap_or_default(), self.vars.clone());
        for (&var, widening) in carried.range_mut(..height) {
            let val = std::mem::replace(&mut vars[var], Val::Lost);
            *widening = widening.take().and_then(|Widening { ty, steps }| {
                Some(Widening { ty: self.join_var(&ty, &val, false)?, steps })
            });
        }
        let typed =
            |(&var, widening): (&usize, &Option<Widening>)| Some((var, widening.as_ref()?.ty.clone()));
        let passed: Vec<(usize, Ty)> = carried.range(..height).filter_map(typed).collect();
        self.facts.loops.insert(place, carried.clone());

        let (entry, words) = (self.vars.clone(), self.words_to_pass(&passed)?);
        let (header, mark) = (
            self.asm.new_block(),
            (!self.asm.is_checked()).then(|| self.asm.get(offset_of!(Context, arena_at))),
        );
        self.asm.jump(header, &[&counters.map(|(first, _)| first)[..], &words].concat());
        let counters = counters.map(|(_, bounds)| self.asm.parameter(header, bounds));
        self.open(header, &passed, vars);
        self.asm.effects += 1;
        // Checked code takes new memory in each turn, so only then does the mark move.
        let mark = mark.unwrap_or_else(|| self.asm.get(offset_of!(Context, arena_at)));
        let (allocations, before) = (self.allocations, self.vars.clone());
        let region = self.facts.ownership.enter_loop();
        let next = self.nested("turn", |this| turn(this, counters));
        let is_closed = self.facts.ownership.leave_loop(region);
        let next = next?;

        let mut is_settled = true;
        for (var, old) in before.iter().enumerate() {
            let new = self.vars.get(var).cloned().unwrap_or(Val::Lost);
            if let (&Val::Int(first), &Val::Int(now), &Val::Int(next)) = (&entry[var], old, &new)
                && let Some(reach) = self.asm.reach_of_counter(first, now, next)
                && let Some(Some(Widening { ty: Ty::Int(bounds), .. })) = carried.get_mut(&var)
            {
                is_settled &= bounds.hull(reach) == *bounds;
                *bounds = bounds.hull(reach);
            } else if new != *old && *old != Val::Lost {
                let widening = carried.entry(var).or_insert_with(|| {
                    is_settled = false;
                    Some(Widening { ty: old.ty()?, steps: EXACT_JOINS })
                });
                let joined =
                    self.join_var(widening.as_ref().map_or(&Ty::Never, |widening| &widening.ty), &new, false);
                match (widening.as_mut(), joined) {
                    (Some(widening), Some(ty)) => is_settled &= !self.facts.widen(widening, &ty),
                    _ => is_settled &= widening.take().is_none(),
                }
            }
        }
        self.facts.loops.insert(place, carried);
        self.facts.is_stale |= !is_settled;
        if is_settled {
            let words = self.words_to_pass(&passed)?;
            // Where nothing made in a turn outlives it, the next turn reuses its memory, still in the cache.
            let carries_address = passed.iter().any(|(_, ty)| ty.has_address());
            if self.allocations > allocations && is_closed && !carries_address {
                self.release(mark);
            }
            self.asm.jump(header, &[&next[..], &words].concat());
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
                let index = index.assuming(Bounds::new(0, count.high() - 1), &mut this.asm);
                turn(this, index)?;
                Ok([this.asm.wrapping_add(index, 1)])
            }))
        })
        .map(drop)
    }

    /// As [`counted`](Self::counted), but straight code will do if `count` is sure to be very small, as in
    /// `range(1, min(n, 3) + 1)`.
    pub fn counted_briefly(&mut self, count: Int, turn: &dyn Fn(&mut Self, Int) -> Flow) -> Flow {
        let is_brief = count.constant().is_none() && count.high() <= BRIEF_TURNS && self.effort.is_thorough;
        if !is_brief || !self.unrolls(count.high().into()) {
            return self.counted(count, turn);
        }
        let turns = |this: &mut Self, end| {
            this.unrolled(count.high(), &|this, index| {
                let more = this.asm.less(index, count);
                this.unless(more, end).and_then(|()| turn(this, index))
            })?;
            Ok(Val::None)
        };
        self.block(turns).map(drop)
    }

    pub fn unrolls(&self, count: Int) -> bool {
        count.constant().is_some_and(|count| {
            count < 2
                || (count <= MOST_TURNS
                    && self.effort.unroll > 0
                    && !self.facts.has(Flag::Rolled, self.site()))
        })
    }

    fn unrolled(&mut self, count: i64, turn: &dyn Fn(&mut Self, Int) -> Flow) -> Flow {
        let (site, began) = (self.site(), self.asm.size());
        for index in 0..count {
            self.on_path((site, index), |this| turn(this, index.into()))?;
            if count > 1 && self.asm.size() - began > self.effort.unroll {
                self.facts.flag(Flag::Rolled, site);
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
        if let Some(count @ ..=STRAIGHT_TURNS) = count.constant() {
            for index in 0..count {
                state = turn(self, index.into(), state)?;
            }
            return Ok(state);
        }
        self.burn_for_words(count);
        let header = self.asm.new_block();
        self.asm.effects += 1;
        self.asm.jump(header, &[&[0.into()], &state[..]].concat());
        self.asm.block = header;
        let index = self.asm.parameter(header, Bounds::new(0, count.high()));
        let state = state.map(|_| self.asm.parameter(header, Bounds::ALL));
        let more = self.asm.less(index, count);
        let ([body, end], vars) = (self.asm.fork(more), self.vars.clone());
        self.asm.block = body;
        let index = index.assuming(Bounds::new(0, count.high() - 1), &mut self.asm);
        if let Some(next) = alive(turn(self, index, state))? {
            let index = self.asm.wrapping_add(index, 1);
            self.asm.jump(header, &[&[index], &next[..]].concat());
        }
        (self.asm.block, self.vars) = (end, vars);
        Ok(state)
    }
}
