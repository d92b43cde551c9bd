//! Infinity among integers, as in `least = inf` before a loop. It is compared as the greatest word. Any other use takes
//! the number to be finite.

use grundy_interpreter::ir::CompareOp;

use crate::abi::{FINITE, INFINITY};
use crate::asm::Int;
use crate::emit::{Emitter, Val};

/// The number that `word` stands for, which is a plain integer if it cannot be infinite.
fn number(word: Int) -> Val {
    if FINITE.hull(word.bounds()) == FINITE { Val::Int(word) } else { Val::Extended(word) }
}

impl Emitter<'_> {
    /// The words of `vals`, if one may be infinite and the others are integers.
    fn extended_words(&mut self, vals: &[Val]) -> Option<Vec<Int>> {
        let is_extended = |val: &Val| matches!(val, Val::Extended(_));
        let are_numbers = vals.iter().all(|val| is_extended(val) || matches!(val, Val::Int(_)));
        let word = |val: &Val| match *val {
            Val::Extended(word) => Some(word),
            _ => Some(self.asm.within(val.whole()?, FINITE)),
        };
        (are_numbers && vals.iter().any(is_extended)).then(|| vals.iter().map(word).collect())?
    }

    /// `a op b`, if it orders numbers of which one may be infinite.
    pub fn compare_extended(&mut self, op: CompareOp, a: &Val, b: &Val) -> Option<Int> {
        if matches!(op, CompareOp::Is | CompareOp::IsNot | CompareOp::In | CompareOp::NotIn)
            || self.is_generic()
        {
            return None;
        }
        match (a, b) {
            (Val::Float(_), Val::Extended(_)) | (Val::Extended(_), Val::Float(_)) => {
                Some(self.asm.compare_floats(op, a.float_bits()?, b.float_bits()?))
            }
            _ => self
                .extended_words(&[a.clone(), b.clone()])
                .map(|words| self.asm.compare(op, words[0], words[1])),
        }
    }

    /// The call of the built-in `name`, if it makes an infinity or chooses among numbers of which one may be that.
    pub fn call_with_infinities(&mut self, name: &str, arguments: &[Val]) -> Option<Val> {
        match (name, arguments) {
            ("float", [text]) => match &*text.text()? {
                "inf" => Some(Val::Extended(INFINITY.into())),
                "-inf" => Some(Val::Extended((-INFINITY).into())),
                _ => None,
            },
            ("min", [_, _, ..]) => {
                self.extended_words(arguments)?.into_iter().reduce(|a, b| self.asm.min(a, b)).map(number)
            }
            ("max", [_, _, ..]) => {
                self.extended_words(arguments)?.into_iter().reduce(|a, b| self.asm.max(a, b)).map(number)
            }
            _ => None,
        }
    }
}
