//! A parameter that follows from the others: worked out as a key is unpacked, and checked as one is packed.

use grundy_keys::{Field, Form, Formula, Term};

use super::unpack::Unpacked;
use crate::abi::Bounds;
use crate::asm::Int;
use crate::emit::Emitter;

/// The bits of a mask are added up so many at a time, by a table.
const PIECE: usize = 9;

/// The codes of the [leaves](Field::leaves) of a `field` that has been `unpacked`.
pub fn leaf_codes(field: &Field, unpacked: &Unpacked) -> Vec<Int> {
    match &field.form {
        Form::Row(_, fields) => {
            fields.iter().zip(&unpacked.items).flat_map(|(field, item)| leaf_codes(field, item)).collect()
        }
        _ => Vec::from_iter(unpacked.code.filter(|_| field.size > 1)),
    }
}

/// The value of `formula` for leaves with these `codes`.
pub fn value_of(e: &mut Emitter, formula: &Formula, codes: &[Int]) -> Int {
    formula.terms.iter().zip(codes).fold(formula.constant.into(), |sum, (term, &code)| {
        let amount = amount_of(e, term, code);
        e.asm.wrapping_add(sum, amount)
    })
}

/// The same, from the `value` that it has for the `old` codes, which a move mostly keeps.
pub fn value_after(e: &mut Emitter, formula: &Formula, (old, value): (&[Int], Int), codes: &[Int]) -> Int {
    let changed = formula.terms.iter().zip(old.iter().zip(codes)).filter(|(_, (old, new))| old != new);
    changed.fold(value, |sum, (term, (&old, &new))| {
        let [before, after] = [old, new].map(|code| amount_of(e, term, code));
        let rest = e.asm.wrapping_sub(sum, before);
        e.asm.wrapping_add(rest, after)
    })
}

fn amount_of(e: &mut Emitter, term: &Term, code: Int) -> Int {
    let amounts = match term {
        &Term::Multiple(times) => return e.asm.wrapping_mul(code, times),
        Term::Bits(amounts) => amounts,
    };
    (0..).step_by(PIECE).zip(amounts.chunks(PIECE)).fold(0.into(), |sum, (first, amounts)| {
        let total =
            |bits: usize| (0..amounts.len()).filter(|at| bits >> at & 1 == 1).map(|at| amounts[at]).sum();
        let totals: Vec<i64> = (0..1 << amounts.len()).map(total).collect();
        let words = || Some(totals.iter().map(|&total| total as u64).collect());
        let table = e.constants.made_once(("totals of bits", amounts.as_ptr() as i64, first), |_| words());
        let shifted = e.asm.shift_right(code, first);
        let bits = e.asm.and(shifted, totals.len() as i64 - 1);
        let bounds = Bounds::of(totals.iter().copied()).expect("no bits have a total too");
        let total = e.asm.load(table.expect("it was given words"), bits, bounds);
        e.asm.wrapping_add(sum, total)
    })
}
