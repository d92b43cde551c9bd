//! Inputs beyond the listed ones. Cases grow in every direction at once, and so never get far in any.

use fastrand::Rng;
use grundy_core::Value;

use super::domain::{Domain, Reordering, Shape};
use crate::formula::{Data, Type};

/// Inputs made at random in one round, and the tries that it has to find as many admissible ones.
const ROUND: usize = 48;
const TRIES: usize = 8 * ROUND;
/// How many small inputs a sweep starts from, and how far it raises them.
const BASES: usize = 24;
const SWEEP: i64 = 640;

/// A direction of growth.
#[derive(Clone, Copy)]
pub enum Family {
    /// Small inputs with one number of this parameter raised step by step.
    Sweep(usize),
    /// Longer lists of small numbers.
    Long,
    /// Lengths and numbers that grow together.
    Mixed,
    /// Short lists of numbers that grow geometrically.
    Large,
}

impl Family {
    pub fn all(domain: &Domain) -> Vec<Self> {
        let scalar = |shape: &Shape| shape.kind == Type::Int;
        let grows = |shape: &Shape| (0..shape.fields.len()).any(|field| !shape.is_choice(field));
        let mut families = Vec::new();
        if !domain.shapes.iter().all(scalar) {
            families.extend([Self::Long, Self::Mixed]);
        }
        if !matches!(&domain.shapes[..], [only] if scalar(only)) {
            families.extend((0..domain.shapes.len()).filter(|&i| grows(&domain.shapes[i])).map(Self::Sweep));
        }
        families.extend(domain.shapes.iter().any(grows).then_some(Self::Large));
        families
    }
}

pub struct Prober<'a> {
    domain: &'a Domain,
    /// Those that were seen to change no result.
    reorderings: Vec<Reordering>,
    rng: Rng,
}

impl<'a> Prober<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        Self { domain, reorderings: Vec::new(), rng: Rng::with_seed(2) }
    }

    pub fn allow(&mut self, reordering: Reordering) {
        self.reorderings.push(reordering);
    }

    /// Listed inputs, each with a copy in another order.
    pub fn reordered(&mut self, reordering: Reordering) -> Vec<[Value; 2]> {
        let domain = self.domain;
        let pairs = domain.examples.iter().take(600).map(|input| {
            let mut other = input.clone();
            self.reorder(reordering, &mut other);
            [domain.write(input), domain.write(&other)]
        });
        pairs.filter(|[input, other]| input != other).collect()
    }

    fn reorder(&mut self, reordering: Reordering, input: &mut [Data]) {
        match reordering {
            Reordering::Swap(i, j) => input.swap(i, j),
            Reordering::Items(i) => {
                let mut items: Vec<_> = input[i].items().collect();
                self.rng.shuffle(&mut items);
                input[i] = assemble(self.domain.shapes[i].kind, items);
            }
        }
    }

    /// The inputs of a `family` in one `round`, until it has no more.
    pub fn batch(&mut self, family: Family, round: u32) -> Option<Vec<Value>> {
        let step = i64::from(round);
        let (length, magnitude) = match family {
            Family::Sweep(parameter) => return (step < SWEEP).then(|| self.sweep(parameter, step + 1)),
            Family::Long => (step < 80).then_some((3 + step / 3 + (step - 50).max(0) * 3, 2 + step % 3))?,
            Family::Mixed => (step < 60).then_some((3 + step / 12, 5 + step))?,
            Family::Large => (step < 60).then_some((2, (10.0 * 1.2f64.powi(round as i32)) as i64))?,
        };
        let mut batch = Vec::new();
        for _ in 0..TRIES {
            let mut input = self.random(length as usize, magnitude);
            if self.domain.admits(&input) {
                for reordering in self.reorderings.clone() {
                    if self.rng.bool() {
                        self.reorder(reordering, &mut input);
                    }
                }
                batch.push(self.domain.write(&input));
            }
            if batch.len() == ROUND || batch.len() as i64 * length > 16 * ROUND as i64 {
                break;
            }
        }
        batch.sort_by_cached_key(super::size);
        Some(batch)
    }

    fn sweep(&self, parameter: usize, by: i64) -> Vec<Value> {
        let shape = &self.domain.shapes[parameter];
        let mut batch = Vec::new();
        for field in (0..shape.fields.len()).filter(|&field| !shape.is_choice(field)) {
            // The first bases go furthest, as a period shows only in a long run.
            let bases = if by < SWEEP / 8 { BASES } else { BASES / 4 };
            for base in self.domain.examples.iter().take(bases) {
                let mut input = base.clone();
                input[parameter] = raise(&base[parameter], shape, field, by);
                batch.extend(self.domain.admits(&input).then(|| self.domain.write(&input)));
            }
        }
        batch
    }

    /// Lists have about `length` items, and numbers exceed their least by at most `magnitude`.
    fn random(&mut self, length: usize, magnitude: i64) -> Vec<Data> {
        let domain = self.domain;
        let example = &domain.examples[self.rng.usize(..domain.examples.len())];
        let shared = self.rng.usize(length.saturating_sub(2).max(1)..=length);
        let argument = |(shape, example): (&Shape, &Data)| {
            let length = match self.rng.u8(..8) {
                0 => example.items().count().min(length + 2),
                1 => self.rng.usize(1..=length),
                _ => shared,
            };
            if shape.kind == Type::Int {
                let small = magnitude.min(6);
                let most = [magnitude, magnitude, small, length as i64, magnitude * length as i64]
                    [self.rng.usize(..5)];
                return Data::Int(
                    self.numbers(shape, 0, 1, if domain.shapes.len() == 1 { magnitude } else { most })[0],
                );
            }
            let mut items = self.items(shape, length, magnitude);
            if shape.ascending || shape.descending {
                items.sort();
            }
            if shape.descending {
                items.reverse();
            }
            assemble(shape.kind, items)
        };
        domain.shapes.iter().zip(example).map(argument).collect()
    }

    fn items(&mut self, shape: &Shape, length: usize, magnitude: i64) -> Vec<Data> {
        match shape.kind {
            // Records that are listed are valid, whatever ties their fields together.
            Type::Records(_) if self.rng.u8(..4) == 0 => {
                let listed: Vec<_> = shape.records.iter().take(8 * magnitude as usize).collect();
                (0..length).map(|_| listed[self.rng.usize(..listed.len())].clone()).collect()
            }
            Type::Records(width) => {
                let fields: Vec<_> =
                    (0..width).map(|field| self.numbers(shape, field, length, magnitude)).collect();
                (0..length).map(|i| fields.iter().map(|field| field[i]).collect()).collect()
            }
            Type::Grid | Type::Lines => {
                let height = self.rng.usize(1..=length.clamp(1, 6));
                let width = (2 * length).div_ceil(height + 1).max(1);
                let cells = self.numbers(shape, 0, height * width, magnitude);
                cells.chunks(width).map(|row| Data::List(row.into())).collect()
            }
            _ => self.numbers(shape, 0, length, magnitude).into_iter().map(Data::Int).collect(),
        }
    }

    /// Independent numbers, or ones that often repeat, or distinct ones, or mostly one small one.
    fn numbers(&mut self, shape: &Shape, field: usize, count: usize, magnitude: i64) -> Vec<i64> {
        let (seen, manner) = (&shape.fields[field], self.rng.u8(..5));
        let usual = seen[self.rng.usize(..seen.len().min(2))];
        let mut numbers: Vec<i64> = Vec::new();
        while numbers.len() < count {
            let number = match manner {
                0 if !numbers.is_empty() && self.rng.bool() => numbers[self.rng.usize(..numbers.len())],
                2 if count > 2 && self.rng.u8(..4) > 0 => usual,
                _ if shape.is_choice(field) => seen[self.rng.usize(..seen.len())],
                1 => {
                    let number = seen[0].wrapping_add(self.rng.i64(0..magnitude + count as i64));
                    if numbers.contains(&number) {
                        continue;
                    }
                    number
                }
                _ => seen[0].wrapping_add(self.rng.i64(0..=magnitude)),
            };
            numbers.push(number);
        }
        numbers
    }
}

fn assemble(kind: Type, items: Vec<Data>) -> Data {
    if kind.item() == Type::Int {
        items.iter().filter_map(Data::int).collect()
    } else {
        items.into_iter().collect()
    }
}

/// `argument` with `by` added to one number, at the end where that keeps the order.
fn raise(argument: &Data, shape: &Shape, field: usize, by: i64) -> Data {
    let mut items: Vec<_> = argument.items().collect();
    let item = if shape.descending { items.first_mut() } else { items.last_mut() };
    match (argument, item) {
        (Data::Int(n), _) => return Data::Int(n.saturating_add(by)),
        (_, Some(Data::Int(n))) => *n = n.saturating_add(by),
        (_, Some(row)) => {
            let cells = row.list().unwrap_or_default().iter().enumerate();
            *row = cells.map(|(i, &cell)| if i == field { cell.saturating_add(by) } else { cell }).collect();
        }
        (_, None) => {}
    }
    assemble(shape.kind, items)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_board_may_be_among_the_listed_inputs() {
        let boards = [&[][..], &["a"], &["ab", "b"]].map(|rows| Value::tuple(rows.iter().copied()));
        let domain = Domain::of(&boards, 1).unwrap();
        assert!(!Prober::new(&domain).batch(Family::Long, 0).unwrap().is_empty());
    }
}
