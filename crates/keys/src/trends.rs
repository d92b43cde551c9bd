//! Which parameter play moves along, as it does along a clock. That one leads the key, so that the positions of each
//! stage of play lie together, and a sweep goes through memory in order.

use grundy_core::Value;

use crate::{Field, Form};

/// In a larger box, the order that was written is as likely to keep the few keys of real play together.
const MOST_KEYS: u64 = 1 << 27;
/// A shorter one is more likely a flag than a clock.
const LEAST_STAGES: u64 = 16;

/// For each parameter, whether a move has been seen to raise it, and whether to lower it.
#[derive(Debug, Default)]
pub(crate) struct Trends(Vec<[bool; 2]>);

impl Trends {
    pub(crate) fn absorb(&mut self, from: &Value, to: &Value) {
        let (Value::Tuple(from), Value::Tuple(to)) = (from, to) else { return };
        self.0.resize(from.len().max(self.0.len()), [false; 2]);
        for ([rises, falls], (from, to)) in self.0.iter_mut().zip(from.iter().zip(to.iter())) {
            (*rises, *falls) = (*rises || from < to, *falls || from > to);
        }
    }

    /// Has a parameter of `row` lead if it goes one way, and those before it go both.
    pub(crate) fn apply(&self, row: &mut Field) {
        let Form::Row(_, fields) = &row.form else { return };
        let wanders = |field: &Field, [rises, falls]: [bool; 2]| {
            field.size == 1 || (field.is_rising() && rises && falls)
        };
        let first =
            fields.iter().zip(&self.0).enumerate().find(|(_, (field, trend))| !wanders(field, **trend));
        if let Some((place, (Field { form: Form::Int { .. }, size: LEAST_STAGES.., .. }, [rises, falls]))) =
            first
            && rises != falls
            && row.size <= MOST_KEYS
        {
            row.lead_with(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Value;

    use crate::{Codec, KeyOptions};

    #[test]
    fn a_clock_leads_only_those_that_wander() {
        let radices = |line: [[i64; 2]; 3]| {
            let (mut codec, line) = (Codec::new(2, KeyOptions::default()), line.map(Value::tuple));
            [[0, 0], [9, 99]].iter().for_each(|&corner| codec.absorb_root(&Value::tuple(corner), false));
            line.windows(2).for_each(|pair| codec.absorb_move(&pair[0], &pair[1]));
            codec.repack();
            codec.layout.field.radices()
        };
        assert_eq!(radices([[4, 99], [7, 98], [2, 98]]), [100, 10]);
        assert_eq!(radices([[4, 99], [7, 98], [9, 97]]), [10, 100]);
        assert_eq!(radices([[4, 50], [7, 98], [2, 97]]), [10, 100]);
    }
}
