//! Watching a turn of a loop: the code reports how it decided each comparison, and which moves it made.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;

use super::Asm;
use super::int::Int;
use crate::abi::{Context, MOST_MOVES, Made};

/// As many as a word has room for, at two bits each after a leading 1.
const MOST_DECISIONS: usize = 31;
const DECISIONS: usize = offset_of!(Context, turn.decisions);

/// Where in the context the move with this `index` is reported.
fn made(index: usize) -> usize {
    offset_of!(Context, turn.moves) + index * size_of::<Made>()
}

impl Asm {
    pub fn begin_watch(&mut self) {
        self.set(DECISIONS, 1);
        (0..MOST_MOVES).for_each(|index| self.set(made(index) + offset_of!(Made, parts), 0));
        self.decisions = Some(0);
    }

    /// Says whether the report had room for every decision.
    pub fn end_watch(&mut self) -> bool {
        self.decisions.take().is_some_and(|count| count <= MOST_DECISIONS)
    }

    /// Notes whether `a` is below, at or above `b`, if a turn is being watched.
    pub(super) fn note_decision(&mut self, a: Int, b: Int) {
        let Some(count) = self.decisions.take() else { return };
        let (before, below, above) = (self.get(DECISIONS), self.less(a, b), self.less(b, a));
        let decisions = [below, above].into_iter().fold(before, |word, bit| {
            let doubled = self.wrapping_add(word, word);
            self.wrapping_add(doubled, bit)
        });
        self.report(DECISIONS, decisions);
        self.decisions = Some(count + 1);
    }

    /// Notes the move with this `index` among those of a turn, if one is being watched and the report has room.
    pub fn note_move(&mut self, index: usize, keys: &[Int]) {
        if self.decisions.is_some() && index < MOST_MOVES {
            self.report(made(index) + offset_of!(Made, parts), Int::of(keys.len()));
            for (part, &key) in keys.iter().take(2).enumerate() {
                self.report(made(index) + offset_of!(Made, keys) + part * size_of::<u64>(), key);
            }
        }
    }

    /// A store that is no effect of the rules.
    fn report(&mut self, field: usize, word: Int) {
        self.set(field, word);
        self.effects -= 1;
    }

    /// Notes a comparison, of which an unsigned one turns on the signs as well.
    pub(super) fn note_comparison(&mut self, condition: IntCC, a: Int, b: Int) {
        self.note_decision(a, b);
        if matches!(condition, IntCC::UnsignedLessThan | IntCC::UnsignedLessThanOrEqual) {
            [a, b].into_iter().for_each(|n| self.note_decision(n, 0.into()));
        }
    }
}
