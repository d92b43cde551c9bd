//! Most games have a move to the key that a sweep has only just solved. Its value is kept in a register, since
//! each position would else wait for the one before to be stored and loaded.

use crate::abi::Site;
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Val};
use crate::infer::Flag;

/// Two variables of a sweep's loop.
#[derive(Clone, Copy, Debug)]
pub struct Relay {
    /// How far this key is from the one whose value is kept, or 0 if none is.
    gap: usize,
    /// That position's score, or else its cell.
    kept: usize,
}

impl Relay {
    pub fn new(e: &mut Emitter) -> Self {
        Self { gap: e.push_var(Val::int(0)), kept: e.push_var(Val::int(0)) }
    }

    /// Keeps the `value` of a key for the one that is `step` further on, if any move wants it.
    pub fn pass_on(self, e: &mut Emitter, value: Int, step: Int) {
        if e.facts.has(Flag::Relayed, Site::ENTRY) {
            e.set_word(self.gap, step);
            e.set_word(self.kept, value);
        }
    }

    pub fn clear(self, e: &mut Emitter) {
        e.set_word(self.gap, 0.into());
    }

    /// What `read` gives for a move `from` one key `to` another; or what `adapt` makes of the value that is kept,
    /// where that is the same position's.
    pub fn or_else(
        self,
        e: &mut Emitter,
        [from, to]: [Int; 2],
        adapt: impl Fn(&mut Emitter, Int) -> Int,
        read: impl Fn(&mut Emitter) -> Flow<Int>,
    ) -> Flow<Int> {
        let Some(gap @ (1 | -1)) = e.asm.constant_gap(from, to) else { return read(e) };
        e.facts.flag(Flag::Relayed, Site::ENTRY);
        let is_kept = e.asm.equal(e.word(self.gap), gap);
        let value = |e: &mut Emitter, is_kept| {
            Ok(Val::Int(if is_kept { adapt(e, e.word(self.kept)) } else { read(e)? }))
        };
        Ok(e.either(|e, yes, no| e.branch(is_kept, yes, no), value)?.whole().expect("it is a number"))
    }
}
