//! A warning for a game that looks endless, such as a pile with no check against going below zero.
//!
//! No test can tell such a game from a long one, so the search goes on. The signs are positions that have left
//! far behind all that the input and the rules mention.

use grundy_core::{Diagnostic, Limits, Sighting, Value};
use grundy_interpreter::Vm;

use crate::numbers::largest_number;

/// It is no sign that a position has this many items, letters and bits, and so many times those of an input.
const FREE_SIZE: u64 = 1 << 15;
const GROWTH: u64 = 8;
/// One position in this many is measured, which makes the cost of unpacking it negligible.
const MEASURED: u64 = 1 << 10;
/// A step is small if it adds no more than one part in this many.
const SMALL_STEP: u64 = 1 << 10;
/// A number runs away if small steps have doubled it so many times, over so many positions, until it is so many
/// times the largest that the input or the rules mention. Most finite games end sooner.
const DOUBLINGS: u32 = 8;
const PATIENCE: u64 = 1 << 22;
const FAR_BEYOND: f64 = 4.0;

#[derive(Debug, Default)]
pub struct Runaway {
    largest_root: Measure,
    expanded: u64,
    /// How far small steps have taken a number, and how often they have doubled it.
    crept_to: u64,
    doublings: u32,
    has_warned: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Measure {
    /// Items, letters, and the bits of integers past a word.
    size: u64,
    /// The greatest absolute value of an integer within a word.
    magnitude: u64,
}

impl Measure {
    fn of(value: &Value) -> Self {
        match value {
            Value::Int(n) => Self { size: 1, magnitude: n.unsigned_abs() },
            Value::Big(n) => Self { size: n.bits(), magnitude: 0 },
            Value::Str(text) => Self { size: text.len() as u64, magnitude: 0 },
            _ => value.items().unwrap_or_default().iter().map(Self::of).fold(
                Self { size: 1, magnitude: 0 },
                |all, one| Self { size: all.size + one.size, magnitude: all.magnitude.max(one.magnitude) },
            ),
        }
    }
}

impl Runaway {
    pub fn note_root(&mut self, root: &Value) {
        let measure = Measure::of(root);
        self.largest_root.size = self.largest_root.size.max(measure.size);
        self.largest_root.magnitude = self.largest_root.magnitude.max(measure.magnitude);
    }

    /// Counts a position that is expanded, and now and then looks at its size.
    #[inline]
    pub fn note_expanded(&mut self, position: impl FnOnce() -> Value, limits: &Limits) {
        self.expanded += 1;
        if self.expanded.is_multiple_of(MEASURED) && !self.has_warned {
            self.measure(&position(), limits);
        }
    }

    /// Notes a move that leaves the layout of keys, as those of a game without end do again and again.
    pub fn note_miss(&mut self, from: &Value, to: &Value, vm: &Vm, limits: &Limits) {
        // The search starts again, and may be stopped before it is back here.
        limits.note_sighting(Sighting::new(&to.to_string(), None));
        let (before, reached) = (Measure::of(from).magnitude, self.measure(to, limits).magnitude);
        let is_small_step = reached > before && reached - before <= reached / SMALL_STEP;
        // Layouts about double, and not exactly.
        if !is_small_step || reached / 3 < self.crept_to / 2 {
            return;
        }
        self.crept_to = reached;
        self.doublings += 1;
        let mentioned = || largest_number(vm).max(self.largest_root.magnitude as f64);
        if self.doublings >= DOUBLINGS
            && self.expanded >= PATIENCE
            && reached as f64 > FAR_BEYOND * mentioned()
        {
            self.warn(to, "far beyond every number in the input and the rules", limits);
        }
    }

    fn measure(&mut self, position: &Value, limits: &Limits) -> Measure {
        let measure = Measure::of(position);
        if measure.size > FREE_SIZE + GROWTH * self.largest_root.size {
            self.warn(position, "far longer than the first position", limits);
        }
        measure
    }

    fn warn(&mut self, position: &Value, sign: &str, limits: &Limits) {
        if !std::mem::replace(&mut self.has_warned, true) {
            let Sighting { position, .. } = Sighting::new(&position.to_string(), None);
            let warning = Diagnostic::new("play may have no end; the search goes on")
                .with_note(format!("it has reached {position}, which is {sign}"));
            limits.warn(&warning);
        }
    }
}
