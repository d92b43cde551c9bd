//! The digits of a narrow row, and their order.

use grundy_core::Value;

use crate::{Field, Form, Formula};

/// Gives `fields` their weights, the first the greatest, and returns the size of their row.
pub(crate) fn weigh<'f>(fields: impl DoubleEndedIterator<Item = &'f mut Field>) -> u64 {
    fields.rev().fold(1, |weight: u64, field| {
        field.weight = weight;
        weight.saturating_mul(field.size)
    })
}

impl Field {
    /// Lets `change` replace some items of this row.
    pub(crate) fn rearrange(&mut self, change: impl FnOnce(&mut [Self])) {
        if let Form::Row(_, fields) = &mut self.form {
            change(fields);
            self.size = weigh(fields.iter_mut());
        }
    }

    /// Makes the item at `place` the most significant of this row.
    pub(crate) fn lead_with(&mut self, place: usize) {
        if let Form::Row(_, fields) = &mut self.form {
            let mut fields = Vec::from_iter(fields);
            fields[..=place].rotate_right(1);
            weigh(fields.into_iter());
        }
    }

    /// The parts that are no rows and have several codes, as they stand in a value, each with its weight in this code.
    pub fn leaves(&self) -> Vec<(u64, &Self)> {
        let Form::Row(_, fields) = &self.form else {
            return Vec::from_iter((self.size > 1).then_some((1, self)));
        };
        let within = fields.iter().map(|field| (field.weight, field.leaves()));
        within
            .flat_map(|(outer, leaves)| leaves.into_iter().map(move |(inner, leaf)| (outer * inner, leaf)))
            .collect()
    }

    /// The sizes of the digits of a narrow field's code, from the most significant down.
    pub fn radices(&self) -> Vec<u64> {
        let mut leaves = self.leaves();
        leaves.sort_by_key(|&(weight, _)| std::cmp::Reverse(weight));
        leaves.into_iter().map(|(_, leaf)| leaf.size).collect()
    }

    /// The way down through its rows to an integer of `value` that is above its range, if there is one.
    pub fn outgrown_by(&self, value: &Value) -> Option<Vec<usize>> {
        match (&self.form, value) {
            (&Form::Int { high, .. }, &Value::Int(n)) => (n > high).then(Vec::new),
            (Form::Row(_, fields), Value::Tuple(items)) => {
                let within = |(place, (field, item)): (usize, (&Self, _))| {
                    Some([vec![place], field.outgrown_by(item)?].concat())
                };
                fields.iter().zip(items.iter()).enumerate().find_map(within)
            }
            _ => None,
        }
    }

    /// The place of the item of this row that follows from the others, with its formula.
    pub fn derived(&self) -> Option<(usize, &Formula)> {
        let Form::Row(_, fields) = &self.form else { return None };
        fields.iter().enumerate().find_map(|(place, field)| match &field.form {
            Form::Derived(formula) => Some((place, formula)),
            _ => None,
        })
    }
}
