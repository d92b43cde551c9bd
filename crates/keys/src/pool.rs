//! The parts of positions that are numbered whole.

use grundy_core::Value;
use hashbrown::HashMap;

/// Serial numbers for the values that no layout fits.
#[derive(Debug, Default)]
pub struct Pool {
    values: Vec<Value>,
    numbers: HashMap<Value, u64>,
}

impl Pool {
    /// The number of `value`, which is the next if it is new.
    pub fn number(&mut self, value: &Value) -> u64 {
        if let Some(&number) = self.numbers.get(value) {
            return number;
        }
        *self.numbers.entry(value.clone()).or_insert_with(|| {
            self.values.push(value.clone());
            self.values.len() as u64 - 1
        })
    }

    /// The value that has `number`.
    pub fn value(&self, number: u64) -> &Value {
        &self.values[number as usize]
    }
}
