//! What packing any container needs.

use grundy_keys::Field;

use crate::abi::{Bounds, Deopt};
use crate::asm::Int;
use crate::emit::{Constants, Cut, Emitter, Flow, Seq, Val};
use crate::infer::Flag;

/// Has the next pass leave this move to the run time, as its type is not the layout's.
pub fn retry_with_slow_key(e: &mut Emitter) -> Cut {
    e.facts.flag(Flag::SlowKey, e.site());
    Cut::Restart
}

pub fn fitting_length(e: &mut Emitter, val: &Val, shortest: usize, longest: usize) -> Flow<Int> {
    let (length, fits) = (e.length(val)?, Bounds::new(shortest as i64, longest as i64));
    if length.high() < fits.low || length.low() > fits.high {
        e.asm.give_up(Deopt::None);
        return Err(Cut::Dead);
    }
    Ok(e.asm.within(length, fits))
}

/// Folds the items of any container, which has `length` of them, into some words.
pub fn fold_items<const N: usize>(
    e: &mut Emitter,
    val: &Val,
    length: Int,
    first: [Int; N],
    step: impl Fn(&mut Emitter, Int, &Val, [Int; N]) -> Flow<[Int; N]>,
) -> Flow<[Int; N]> {
    if let Val::Row(row) = val {
        return row
            .items
            .iter()
            .enumerate()
            .try_fold(first, |words, (at, item)| step(e, Int::of(at), item, words));
    }
    let seq = e.seq(val)?;
    e.fold(length, first, |e, at, words| {
        let item = e.load(seq.data, at, &seq.item);
        step(e, at, &item, words)
    })
}

pub fn items_for(e: &mut Emitter, fields: &[Field], val: &Val) -> Flow<Vec<Val>> {
    let length = fitting_length(e, val, fields.len(), fields.len())?;
    let fixed = match val {
        Val::Row(_) => val.clone(),
        _ => Val::Seq(Seq { length, ..e.seq(val)? }),
    };
    Ok(e.row(&fixed).expect("a row of a key is short"))
}

/// The address of a copy of `words`, which are part of the layout.
pub fn layout_table(e: &mut Emitter, words: &[u64]) -> Int {
    let copy = |constants: &mut Constants| Val::Int(constants.table(words.to_vec()));
    e.constants.of_layout(&words[0], copy).whole().expect("an address is a number")
}
