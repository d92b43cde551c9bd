//! A sorted tuple to its rank and back, as [`Ranking`] defines them.

use cranelift_codegen::ir::condcodes::IntCC;
use grundy_keys::Ranking;

use super::unpack::Unpacked;
use crate::abi::{Bounds, Kind, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Seq, Val};

fn numbers(ranking: &Ranking) -> Bounds {
    Bounds::new(ranking.low, ranking.high)
}

fn lengths(ranking: &Ranking) -> Bounds {
    Bounds::new(ranking.shortest() as i64, ranking.longest as i64)
}

pub fn ranked_type(ranking: &Ranking) -> Ty {
    let item = Ty::Int(numbers(ranking));
    if ranking.is_fixed {
        Ty::Row(Kind::Tuple, vec![item; ranking.longest].into())
    } else {
        Ty::Seq(Kind::Tuple, lengths(ranking), item.into())
    }
}

impl Emitter<'_> {
    /// The rank of `tuple`. The code gives up on one that is not sorted.
    pub fn rank(&mut self, ranking: &Ranking, tuple: &Val, parent: Option<&Unpacked>) -> Flow<Int> {
        let length = self.fitting_length(tuple, ranking.shortest(), ranking.longest)?;
        let old = parent.map_or(&[][..], |parent| &parent.items);
        let before_first = if ranking.is_falling { ranking.high } else { ranking.low };
        let [rank, _] =
            self.fold_items(tuple, length, [0.into(), before_first.into()], |this, at, item, state| {
                let (&Val::Int(n), [rank, before]) = (item, state) else { return Err(this.misfit()) };
                let n = this.asm.within(n, numbers(ranking));
                let (less, more) = if ranking.is_falling { (n, before) } else { (before, n) };
                if !this.asm.is_at_most(less, more) {
                    let is_in_order = this.asm.compare(IntCC::SignedLessThanOrEqual, less, more);
                    this.asm.require(is_in_order);
                }
                let kept = at.constant().and_then(|at| old.get(at as usize)).filter(|old| old.val == *item);
                let weight = kept.and_then(|old| old.code).unwrap_or_else(|| {
                    let (place, digit) =
                        (this.turned(ranking, at, length), this.asm.minus(n, ranking.zero()));
                    this.weight(ranking, place, digit)
                });
                Ok([this.asm.plus(rank, weight), n])
            })?;
        Ok(rank)
    }

    /// The tuple of `rank`. The items of one of fixed length come with their weights.
    pub fn unrank(&mut self, ranking: &Ranking, rank: Int) -> Flow<Unpacked> {
        if !ranking.is_fixed {
            return Ok(Unpacked {
                val: self.unrank_sequence(ranking, rank)?,
                code: Some(rank),
                items: Vec::new(),
            });
        }
        let (mut rest, mut above, mut items) = (rank, ranking.high.into(), Vec::new());
        for place in 0..ranking.longest {
            let (n, weight) = self.greatest_item(ranking, Int::of(place), rest);
            items.push(Unpacked { val: Val::Int(n), code: Some(weight), items: Vec::new() });
            self.asm.note_at_most(n, above);
            (rest, above) = (self.asm.minus(rest, weight), n);
        }
        if !ranking.is_falling {
            items.reverse();
        }
        Ok(Unpacked::row(Kind::Tuple, Some(rank), items))
    }

    fn unrank_sequence(&mut self, ranking: &Ranking, rank: Int) -> Flow<Val> {
        let longest = Int::of(ranking.longest);
        let room = self.allocate(longest);
        let length = self.block(|this, end| {
            let counters = [(0.into(), lengths(ranking)), (rank, Bounds::NATURAL)];
            Err(this.looping(counters, |this, [place, rest]| {
                let is_done = this.asm.equal(rest, 0);
                this.when(is_done, |this| Err(this.jump_with(end, Val::Int(place))))?;
                let (n, weight) = this.greatest_item(ranking, place, rest);
                let at = this.turned(ranking, place, longest);
                this.asm.store(room, at, n);
                Ok([this.asm.plus(place, 1), this.asm.minus(rest, weight)])
            }))
        })?;
        let length = length.whole().expect("a length is a number");
        let unused = if ranking.is_falling { 0.into() } else { self.asm.minus(longest, length) };
        let data = self.asm.offset(room, unused);
        Ok(Val::Seq(Seq { kind: Kind::Tuple, data, length, item: Ty::Int(numbers(ranking)) }))
    }

    /// The item at `place` and its weight, where `rest` is the rank less the weights before.
    fn greatest_item(&mut self, ranking: &Ranking, place: Int, rest: Int) -> (Int, Int) {
        let mut digit = Int::from(0);
        for bit in (0..ranking.stride().ilog2()).rev() {
            let higher = self.asm.plus(digit, 1 << bit);
            let weight = self.weight(ranking, place, higher);
            let is_too_high = self.asm.less(rest, weight);
            digit = self.asm.select(is_too_high, digit, higher);
        }
        (self.asm.plus(digit, ranking.zero()).assuming(numbers(ranking)), self.weight(ranking, place, digit))
    }

    /// The place of the item at an index among `length`, and the index of the item at a place.
    fn turned(&mut self, ranking: &Ranking, at: Int, length: Int) -> Int {
        if ranking.is_falling {
            return at;
        }
        let last = self.asm.plus(length, -1);
        self.asm.minus(last, at)
    }

    fn weight(&mut self, ranking: &Ranking, place: Int, digit: Int) -> Int {
        let known = self.facts.field_constants.entry(std::ptr::from_ref(&ranking.weights[0]).addr());
        let table = known.or_insert_with(|| Val::Int(self.constants.table(ranking.weights.clone()))).whole();
        let column = self.asm.offset(table.expect("an address is a number"), digit);
        let row = self.asm.times(place, Int::of(ranking.stride()));
        self.asm.load(column, row, Bounds::NATURAL)
    }
}
