//! A sorted tuple to its rank and back, as [`Ranking`] defines them.

use grundy_keys::Ranking;

use super::items::{fitting_length, fold_items, layout_table, retry_with_slow_key};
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

/// The rank of `tuple`. The code gives up on one that is not sorted.
pub fn rank_of(e: &mut Emitter, ranking: &Ranking, tuple: &Val, parent: Option<&Unpacked>) -> Flow<Int> {
    let length = fitting_length(e, tuple, ranking.shortest(), ranking.longest)?;
    let old = parent.map_or(&[][..], |parent| &parent.items);
    let before_first = if ranking.is_falling { ranking.high } else { ranking.low };
    let [rank, _] = fold_items(e, tuple, length, [0.into(), before_first.into()], |e, at, item, state| {
        let (&Val::Int(n), [rank, before]) = (item, state) else { return Err(retry_with_slow_key(e)) };
        let n = e.asm.within(n, numbers(ranking));
        let (less, more) = if ranking.is_falling { (n, before) } else { (before, n) };
        if !e.asm.is_at_most(less, more) {
            let is_in_order = e.asm.at_most(less, more);
            e.asm.require(is_in_order);
        }
        e.asm.assume_at_most(less, more);
        let kept = at.constant().and_then(|at| old.get(at as usize)).filter(|old| old.val == *item);
        let weight = kept.and_then(|old| old.code).unwrap_or_else(|| {
            let (place, digit) = (turned(e, ranking, at, length), e.asm.wrapping_sub(n, ranking.zero()));
            weight_of(e, ranking, place, digit)
        });
        Ok([e.asm.wrapping_add(rank, weight), n])
    })?;
    Ok(rank)
}

/// The tuple of `rank`. The items of one of fixed length come with their weights.
pub fn unrank(e: &mut Emitter, ranking: &Ranking, rank: Int) -> Flow<Unpacked> {
    if !ranking.is_fixed {
        return Ok(Unpacked { val: unrank_sequence(e, ranking, rank)?, code: Some(rank), items: Vec::new() });
    }
    let (mut rest, mut above, mut items) = (rank, ranking.high.into(), Vec::new());
    for place in 0..ranking.longest {
        let (n, weight) = greatest_item(e, ranking, Int::of(place), rest);
        items.push(Unpacked { val: Val::Int(n), code: Some(weight), items: Vec::new() });
        e.asm.note_at_most(n, above);
        (rest, above) = (e.asm.wrapping_sub(rest, weight), n);
    }
    if !ranking.is_falling {
        items.reverse();
    }
    Ok(Unpacked::row(Kind::Tuple, Some(rank), items))
}

fn unrank_sequence(e: &mut Emitter, ranking: &Ranking, rank: Int) -> Flow<Val> {
    let longest = Int::of(ranking.longest);
    let room = e.allocate(longest);
    let length = e.block(|e, end| {
        let counters = [(0.into(), lengths(ranking)), (rank, Bounds::NATURAL)];
        Err(e.looping(counters, |e, [place, rest]| {
            let is_done = e.asm.equal(rest, 0);
            e.when(is_done, |e| Err(e.jump_with(end, Val::Int(place))))?;
            let (n, weight) = greatest_item(e, ranking, place, rest);
            let at = turned(e, ranking, place, longest);
            e.asm.store(room, at, n);
            Ok([e.asm.wrapping_add(place, 1), e.asm.wrapping_sub(rest, weight)])
        }))
    })?;
    let length = length.whole().expect("a length is a number");
    let unused = if ranking.is_falling { 0.into() } else { e.asm.wrapping_sub(longest, length) };
    let data = e.asm.offset(room, unused);
    Ok(Val::Seq(Seq { kind: Kind::Tuple, data, length, item: Ty::Int(numbers(ranking)) }))
}

/// The item at `place` and its weight, where `rest` is the rank less the weights before.
fn greatest_item(e: &mut Emitter, ranking: &Ranking, place: Int, rest: Int) -> (Int, Int) {
    let mut digit = Int::from(0);
    for bit in (0..ranking.stride().ilog2()).rev() {
        let higher = e.asm.wrapping_add(digit, 1 << bit);
        let weight = weight_of(e, ranking, place, higher);
        let is_too_high = e.asm.less(rest, weight);
        digit = e.asm.select(is_too_high, digit, higher);
    }
    (
        e.asm.wrapping_add(digit, ranking.zero()).assuming(numbers(ranking), &mut e.asm),
        weight_of(e, ranking, place, digit),
    )
}

/// The place of the item at an index among `length`, and the index of the item at a place.
fn turned(e: &mut Emitter, ranking: &Ranking, at: Int, length: Int) -> Int {
    if ranking.is_falling {
        return at;
    }
    let last = e.asm.wrapping_add(length, -1);
    e.asm.wrapping_sub(last, at)
}

fn weight_of(e: &mut Emitter, ranking: &Ranking, place: Int, digit: Int) -> Int {
    let table = layout_table(e, &ranking.weights);
    let column = e.asm.offset(table, digit);
    let row = e.asm.wrapping_mul(place, Int::of(ranking.stride()));
    e.asm.load(column, row, Bounds::NATURAL)
}
