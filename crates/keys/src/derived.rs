//! A parameter that follows from the others, as a running total does from the cards that are left. It takes no digit
//! of the key, which may then index an array.
//!
//! Its formula is linear, and is fitted to the positions that have been seen. One that breaks it does not fit the layout.

use grundy_core::Value;

use crate::{Field, Form, Pool};

/// Fewer keys than this make an array as they are, and more than that make none even so.
const LEAST_KEYS: u64 = 1 << 20;
const MOST_KEYS: u64 = 1 << 28;
/// A parameter with fewer values saves too little.
const LEAST_SAVING: u64 = 4;
/// It is tried on so many positions for each unknown, at least. More than so many in all are not kept.
const SAMPLES_EACH: usize = 4;
const MOST_SAMPLES: usize = 1 << 13;
/// A formula that has had to be found anew this often is chance.
const MOST_VERSIONS: u32 = 3;
/// No sum of terms up to this size overflows.
const LARGEST_TERM: f64 = (1_u64 << 30) as f64;
/// What is left of a sum of small integers is an error of rounding, if it is below this.
const ROUNDING: f64 = 1e-6;

/// An integer as a linear function of the [`leaves`](Field::leaves) of its row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    /// Its value where every code is zero.
    pub constant: i64,
    /// One for each leaf.
    pub terms: Vec<Term>,
}

/// What one leaf adds to a [`Formula`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// Its code, times this.
    Multiple(i64),
    /// It is a mask, and each bit that is set adds its own amount.
    Bits(Vec<i64>),
}

impl Formula {
    /// Its value in the `row` that has `code`.
    pub(crate) fn at(&self, row: &Field, code: u64) -> i64 {
        let coefficients = self.terms.iter().flat_map(|term| match term {
            Term::Multiple(times) => std::slice::from_ref(times),
            Term::Bits(amounts) => amounts,
        });
        let sum: i64 = coefficients.zip(unknowns(&row.leaves(), code)).map(|(a, b)| a * b).sum();
        self.constant + sum
    }
}

/// How many bits of `leaf` count by themselves, if it is a mask.
fn bits_in(leaf: &Field) -> Option<u32> {
    matches!(leaf.form, Form::Mask(_) | Form::Subset(_) | Form::Listed(_) | Form::Subsequence(_))
        .then(|| leaf.bits())
}

/// The numbers that a formula takes multiples of, in the row that has these `leaves` and this `code`.
fn unknowns(leaves: &[(u64, &Field)], code: u64) -> impl Iterator<Item = i64> {
    leaves.iter().flat_map(move |&(weight, leaf)| {
        let (digit, bits) = (code / weight % leaf.size, bits_in(leaf));
        (0..bits.unwrap_or(1)).map(move |bit| if bits.is_some() { digit >> bit & 1 } else { digit } as i64)
    })
}

/// Learns whether a parameter follows from the others.
#[derive(Debug, Default)]
pub(crate) struct Relations {
    /// Every position that has been seen, until there are too many.
    samples: Vec<Value>,
    last: Option<Formula>,
    versions: u32,
}

impl Relations {
    pub(crate) fn absorb(&mut self, position: &Value) {
        if self.samples.len() <= MOST_SAMPLES && matches!(position, Value::Tuple(_)) {
            self.samples.push(position.clone());
        }
    }

    /// Takes its digit from a parameter of `row`, if one follows from the others.
    pub(crate) fn derive(&mut self, row: &mut Field) {
        let Form::Row(_, fields) = &row.form else { return };
        let has_all = self.samples.len() <= MOST_SAMPLES && self.versions <= MOST_VERSIONS;
        if !has_all || !row.is_narrow() || row.size < LEAST_KEYS {
            return;
        }
        let saves = |field: &Field| field.size >= LEAST_SAVING && row.size / field.size <= MOST_KEYS;
        let is_integer = |field: &Field| matches!(field.form, Form::Int { .. });
        let mut places =
            Vec::from_iter((0..fields.len()).filter(|&at| is_integer(&fields[at]) && saves(&fields[at])));
        places.sort_by_key(|&at| fields[at].size);
        let Some((place, formula)) =
            places.into_iter().rev().find_map(|at| Some((at, self.fitted(row, at)?)))
        else {
            return;
        };
        self.versions += u32::from(self.last.replace(formula.clone()).as_ref() != Some(&formula));
        if self.versions <= MOST_VERSIONS {
            row.rearrange(|fields| fields[place] = Field::of(Form::Derived(formula), 1));
        }
    }

    /// The formula for the item of `row` at `place`, if one holds for every sample.
    fn fitted(&self, row: &Field, place: usize) -> Option<Formula> {
        let Form::Row(_, fields) = &row.form else { return None };
        let mut leaves = row.leaves();
        leaves.retain(|&(_, leaf)| !std::ptr::eq(leaf, &fields[place]));
        let mut pool = Pool::default();
        let equations = self.samples.iter().map(|sample| {
            let (code, value) = (row.code(sample, &mut pool)?, sample.items()?[place].as_int()?);
            Some(Vec::from_iter(unknowns(&leaves, code).chain([1, value])))
        });
        let mut solution = solve(equations)?.into_iter();
        let term = |&(_, leaf): &(u64, &Field)| match bits_in(leaf) {
            Some(bits) => Some(Term::Bits(solution.by_ref().take(bits as usize).collect())),
            None => solution.next().map(Term::Multiple),
        };
        let terms = leaves.iter().map(term).collect::<Option<_>>()?;
        Some(Formula { terms, constant: solution.next()? })
    }
}

/// Small integers that solve all the `equations`, if those are many. Each has its coefficients, and then its right side.
fn solve(equations: impl Iterator<Item = Option<Vec<i64>>>) -> Option<Vec<i64>> {
    // Gauss-Jordan elimination only guesses them. Each pivot is 1, and is alone in its column.
    let (mut pivots, mut exact) = (Vec::<(usize, Vec<f64>)>::new(), Vec::new());
    let clear = |row: &mut [f64], (column, pivot): &(usize, Vec<f64>)| {
        let times = row[*column];
        row.iter_mut().zip(pivot).for_each(|(own, other)| *own -= times * other);
    };
    for equation in equations {
        let mut row = Vec::from_iter(equation.as_ref()?.iter().map(|&n| n as f64));
        exact.push(equation?);
        pivots.iter().for_each(|pivot| clear(&mut row, pivot));
        let Some(column) = row.iter().position(|n| n.abs() > ROUNDING) else { continue };
        if column == row.len() - 1 {
            return None;
        }
        let pivot = (column, Vec::from_iter(row.iter().map(|n| n / row[column])));
        pivots.iter_mut().for_each(|(_, other)| clear(other, &pivot));
        pivots.push(pivot);
    }
    let count = exact.first()?.len() - 1;
    let mut solution = vec![0; count];
    for (column, row) in pivots {
        solution[column] = (row[count].abs() <= LARGEST_TERM).then(|| row[count].round() as i64)?;
    }
    let holds = |equation: &Vec<i64>| {
        equation.iter().zip(&solution).map(|(a, b)| a * b).sum::<i64>() == equation[count]
    };
    (exact.len() >= SAMPLES_EACH * count && exact.iter().all(holds)).then_some(solution)
}
