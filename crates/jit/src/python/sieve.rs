//! Filters of a mask, such as `{y for y in left if y % x}`, worked out in advance for every `x` and `y`.
//!
//! The filter is then one look-up and one `and`, with no loop.

use super::calls::Arguments;
use crate::abi::{Bounds, Kind, Members, Ty};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, Flow, Generator, Val, alive};
use crate::infer::{Flag, Sieve};

/// A set of at most eight members is filtered as fast by a loop.
const FEWEST_MASKS: i64 = 1 << 8;
/// The most values of the filter's other variable.
const MOST_ROWS: u64 = 64;

impl Emitter<'_> {
    /// The members of `items`, if it is such a filter.
    pub fn sieve(&mut self, kind: Kind, items: &Val) -> Flow<Option<Int>> {
        let (site, set_site) = (self.site(), self.set_site(kind));
        let Val::Generator(generator) = items else { return Ok(None) };
        let (&[Val::Mask(_, Members::Numbers, bits)], Some(frame)) =
            (&generator.parameters[..], generator.closure.parent.clone())
        else {
            return Ok(None);
        };
        // A function of the rules may carry something from one member to the next.
        if &*self.function(&generator.closure).name != "<comprehension>" {
            return Ok(None);
        }
        if bits.high() < FEWEST_MASKS
            || self.facts.has(Flag::NoSieve, site)
            || self.facts.site(set_site).is_sparse
        {
            return Ok(None);
        }
        if !self.effort.is_thorough {
            self.facts.has_rolled = true;
            return Ok(None);
        }
        let (highest, slots) = (i64::from(bits.high().ilog2()), self.function(&frame.closure).locals.len());
        let Some(outer) = self.vars.get(frame.base + 1..=frame.base + slots).map(<[Val]>::to_vec) else {
            return Ok(None);
        };
        // A function among them could be another by the time that the table is used.
        if outer.iter().any(|val| val.ty().is_none() && *val != Val::Lost) {
            return Ok(None);
        }
        if let Some(sieve) = self.facts.sieves.get(&site).cloned() {
            // It was folded on what was known of the other variables, and holds while no less is known.
            let same = |(slot, (now, then)): (usize, (&Val, &Option<Ty>))| {
                slot == sieve.slot || then.is_none() || now.ty() == *then
            };
            if let Val::Int(x) = outer[sieve.slot]
                && sieve.values.hull(x.bounds()) == sieve.values
                && sieve.function == generator.closure.function
                && sieve.highest >= highest
                && outer.iter().zip(&sieve.around).enumerate().all(same)
                && frame.closure.parent.is_none()
            {
                self.use_up(generator)?;
                let row = self.asm.wrapping_sub(x, sieve.values.low);
                let [kept, unsure] = [sieve.kept, sieve.unsure].map(|masks| {
                    let table = self.constants.table(masks);
                    let mask = self.asm.load(table, row, Bounds::NATURAL);
                    self.asm.and(bits, mask)
                });
                let is_sure = self.asm.equal(unsure, 0);
                self.asm.require(is_sure);
                return Ok(Some(kept));
            }
            self.facts.flag(Flag::NoSieve, site);
            return Err(Cut::Restart);
        }
        // The table must rest on the types of the other variables, and not on two of them being one value.
        let block = self.asm.new_block();
        for (var, ty) in (frame.base + 1..).zip(outer.iter().map(Val::ty)) {
            if let Some(ty) = ty {
                self.vars[var] = Val::assemble(&ty, &mut |bounds| self.asm.parameter(block, bounds));
            }
        }
        for (slot, val) in outer.iter().enumerate() {
            if let Val::Int(x) = val
                && (1..MOST_ROWS).contains(&x.high().abs_diff(x.low()))
                && let Some(sieve) =
                    self.tabulate(generator, frame.base + 1 + slot, slot, x.bounds(), highest)?
            {
                self.facts
                    .sieves
                    .insert(site, Sieve { around: outer.iter().map(Val::ty).collect(), ..sieve });
                return Err(Cut::Restart);
            }
        }
        self.facts.flag(Flag::NoSieve, site);
        Err(Cut::Restart)
    }

    fn tabulate(
        &mut self,
        filter: &Generator,
        var: usize,
        slot: usize,
        values: Bounds,
        highest: i64,
    ) -> Flow<Option<Sieve>> {
        let mut sieve = Sieve {
            function: filter.closure.function,
            slot,
            values,
            highest,
            kept: Vec::new(),
            unsure: Vec::new(),
            around: Vec::new(),
        };
        let mut doubts = 0;
        for x in values.low..=values.high {
            let (mut kept, mut unsure) = (0, 0);
            for y in 0..=highest {
                match self.keeps(filter, var, x, y)? {
                    Some(keeps) => kept |= u64::from(keeps) << y,
                    None => unsure |= 1 << y,
                }
            }
            // Division by zero spoils a row and a column, which play need never meet. More is a real doubt.
            doubts += u32::from(unsure & !1 != 0);
            if doubts > 1 {
                return Ok(None);
            }
            sieve.kept.push(kept);
            sieve.unsure.push(unsure);
        }
        Ok(Some(sieve))
    }

    /// Whether the filter keeps `y` when `var` is `x`, if that folds to a constant with no code.
    fn keeps(&mut self, filter: &Generator, var: usize, x: i64, y: i64) -> Flow<Option<bool>> {
        let (vars, block, size, steps) =
            (self.vars.clone(), self.asm.new_block(), self.asm.size(), self.notes.steps);
        (self.asm.block, self.vars[var]) = (block, Val::int(x));
        let (one, given) = (Val::row(Kind::Tuple, vec![Val::int(y)]), std::cell::RefCell::new(Vec::new()));
        let run = |this: &mut Self| {
            let again = this.call(&Val::Closure(filter.closure.clone()), Arguments::of([one]))?;
            let before = this.vars[..vars.len()].to_vec();
            this.each(&again, &|_, item| {
                given.borrow_mut().push(item);
                Ok(())
            })?;
            Ok(this.vars.starts_with(&before))
        };
        let is_pure = alive(run(self))? == Some(true) && self.asm.size() == size;
        self.notes.tried += self.notes.steps - steps;
        (self.vars, self.notes.steps) = (vars, steps);
        let given = given.into_inner();
        Ok((is_pure && (given.is_empty() || given == [Val::int(y)])).then_some(!given.is_empty()))
    }
}
