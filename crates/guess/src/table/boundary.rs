//! Probes at the boundaries where play may change: the constants of the rules, and the length at which
//! the listed inputs stop. A formula that fits on one side of a boundary says nothing of the other.

use std::time::Duration;

use foldhash::HashSet;
use grundy_core::threads::prelude::*;
use grundy_core::{Limits, Result, Value, clock};

use super::domain::{Domain, EXAMPLES};
use super::oracle::{Oracle, Quota, finished};
use super::probe::Prober;
use super::{Entry, Load, Shortfall, Table, interleave, length, size};
use crate::formula::Type;

/// Every table passes the constants up to this one, and nearly all rules have some.
const SMALL: i64 = 4;
/// A change may take a few moves to show, so a number must pass a constant by a quarter, or by this much.
const NUMBER_MARGIN: i64 = 8;
/// Each item more can double the search, so a length need pass only by this much, which covers both parities.
const LENGTH_MARGIN: i64 = 2;
/// The inputs for each number and each length that must be solved, and for each other one.
const REQUIRED_PER_NUMBER: usize = 4;
const REQUIRED_PER_LENGTH: usize = 24;
const REQUIRED_JOINTLY: usize = 2;
const OPTIONAL_EACH: usize = 8;
/// Some longer inputs may be too hard, so each first gets one part in this many of the time.
const SHARE_PER_LONGER: u32 = 24;
/// Optional probes are made for so many numbers or lengths, and for the rest while there is time.
const LEAST_TARGETS: usize = 32;
/// The binary lists of each length just past the listed ones: all of them, up to seven items.
const BINARY_EACH: usize = 128;
/// Fewer are tried of the lengths after those, up to this far past the listed ones. A rule on how many items are
/// equal may need two large groups to fail.
const BINARY_LENGTHS: i64 = 8;
const LONG_BINARY_EACH: usize = 16;
/// Each constant is paired with so many lesser ones: all pairs from a table would be too many.
const PARTNERS: usize = 8;
/// Lengths are tried this far past the listed ones, which is enough to show a short period in the length.
const FURTHER_LENGTHS: i64 = 24;
/// Longer inputs would slow the search for formulas, as some of its steps take every pair of items.
const LONGEST: i64 = 300;
/// Lengths that need not be solved are given up after this many positions, as most games soon pass any budget.
const OPTIONAL_POSITIONS: u64 = 100_000;

/// A number in a game's rules, at which play may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constant {
    /// Its magnitude, or `i64::MAX` if that is less.
    pub value: i64,
    /// Whether the rules hold it against a length or an index. If they may also use it in another way, it
    /// is listed once more without this.
    pub bounds_length: bool,
    /// The line that uses it.
    pub line: usize,
}

/// A way to pass a boundary.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    /// One number of this parameter is raised, and the rest stay small.
    Number(usize),
    /// Lists get longer, and their items stay small.
    Length,
    /// Several numbers lie near constants, or their sum does.
    Jointly,
}

/// The boundaries of one table.
struct Boundaries<'a> {
    domain: &'a Domain,
    /// From the least up.
    constants: &'a [Constant],
    solved: HashSet<&'a Value>,
    /// What all directions share, but for their quotas.
    time: Duration,
    began: clock::Instant,
    longest_listed: i64,
    /// Whether the listed inputs that a formula is tested on are longer than those that it is fitted on.
    listed_grow: bool,
}

/// What came of going in one direction.
#[derive(Default)]
struct Crossing {
    entries: Vec<Entry>,
    /// The constants that were passed, if only by inputs that the rules refuse.
    passed: Vec<Constant>,
    shortfalls: Vec<Shortfall>,
}

impl Table {
    /// Adds probes past the `constants` and past the listed lengths, for about `time`, and says what they
    /// fall short of.
    pub(crate) fn cross_boundaries(
        &mut self,
        load: Load,
        constants: &[Constant],
        time: Duration,
        limits: &Limits,
    ) -> Result<Vec<Shortfall>> {
        let arity = self.parameters.len();
        let mut constants = constants.to_vec();
        constants.retain(|constant| constant.value > SMALL);
        constants.sort_by_key(|constant| constant.value);
        let listed: Vec<_> =
            self.entries.iter().filter(|entry| !entry.probe).map(|entry| &entry.input).collect();
        let longest = |inputs: &[&Value]| inputs.iter().map(|input| length(input, arity)).max().unwrap_or(0);
        let longest_listed = longest(&listed);
        if constants.is_empty() && longest_listed == 0 {
            return Ok(Vec::new());
        }

        let mut crossings = Vec::new();
        let (first, later) = listed.split_at(listed.len().min(EXAMPLES));
        let examples = first.iter().chain(later.iter().step_by(1 + later.len() / EXAMPLES));
        if let Some(domain) = Domain::of(examples.copied(), arity) {
            let boundaries = Boundaries {
                domain: &domain,
                constants: &constants,
                solved: self.entries.iter().map(|entry| &entry.input).collect(),
                time,
                began: clock::now(),
                longest_listed,
                listed_grow: longest(&listed[..listed.len() / 2]) < longest_listed,
            };
            let cross = |direction| boundaries.cross(direction, load, limits);
            crossings = boundaries.directions().into_par_iter().map(cross).collect::<Result<_>>()?;
        }
        let passed: Vec<_> = crossings.iter().flat_map(|crossing| crossing.passed.clone()).collect();
        let mut shortfalls: Vec<_> =
            crossings.iter().flat_map(|crossing| crossing.shortfalls.clone()).collect();
        let known = std::mem::take(&mut self.entries);
        self.entries = interleave(known, crossings.into_iter().map(|found| found.entries).collect());

        // Where no probe could be made, the other inputs may still pass a constant.
        let inputs: Vec<_> = self.entries.iter().map(|entry| &entry.input).collect();
        let longest = longest(&inputs);
        let lengths_vary = inputs.iter().any(|input| length(input, arity) < longest);
        let largest = inputs.iter().map(|input| size(input)).max().unwrap_or(0);
        let least = inputs.iter().map(|input| least_number(input)).min().unwrap_or(0);
        let is_passed = |constant: &Constant| {
            let is_exceeded = if constant.bounds_length {
                // Where all inputs have one length, the constant is not held against that.
                !lengths_vary || longest > constant.value
            } else {
                largest > constant.value as u64
            };
            // Negative inputs have a boundary of their own, which no probe goes down to.
            let is_undercut = constant.bounds_length || least >= -SMALL || least < -constant.value;
            (passed.contains(constant) || is_exceeded) && is_undercut
        };
        let unpassed = constants.iter().copied().find(|constant| !is_passed(constant));
        let too_long = constants.iter().copied().find(|constant| lengths_vary && longest <= constant.value);
        shortfalls.extend(unpassed.map(Shortfall::Constant));
        shortfalls.extend(too_long.map(Shortfall::ConstantAsLength));
        Ok(shortfalls)
    }
}

impl Boundaries<'_> {
    fn directions(&self) -> Vec<Direction> {
        let shapes = &self.domain.shapes;
        let mut directions = Vec::new();
        if shapes.iter().any(|shape| shape.kind != Type::Int) {
            directions.push(Direction::Length);
        }
        if !self.constants.is_empty() && self.has_quantities() {
            directions
                .extend((0..shapes.len()).filter(|&i| shapes[i].has_quantities()).map(Direction::Number));
            directions.push(Direction::Jointly);
        }
        directions
    }

    fn has_quantities(&self) -> bool {
        self.domain.shapes.iter().any(|shape| shape.has_quantities())
    }

    /// One part in so many `shares` of the time, or what is left of that.
    fn share(&self, shares: u32) -> Duration {
        (self.time / shares).min(self.time.saturating_sub(clock::since(self.began)))
    }

    /// Solves the probes that a formula must pass, and then others as long as they are cheap.
    fn cross(&self, direction: Direction, load: Load, limits: &Limits) -> Result<Crossing> {
        let (mut prober, mut crossing) = (Prober::new(self.domain), Crossing::default());
        // Keys that are laid out for one direction would be too wide for another.
        let mut oracle = match Oracle::new(load, true, limits) {
            Ok(oracle) => oracle,
            Err(error) => {
                finished::<()>(Err(error))?;
                crossing.shortfalls.push(Shortfall::Time);
                return Ok(crossing);
            }
        };
        for boundary in self.required(direction) {
            let mut inputs = self.past(boundary, direction, &mut prober);
            let is_passable = !inputs.is_empty();
            inputs.retain(|input| !self.solved.contains(input));
            if matches!(boundary, Shortfall::Length(_)) {
                inputs = self.solve_easy(inputs, &mut oracle, &mut crossing.entries)?;
            }
            oracle.allow(self.share(1));
            let is_late = self.share(1).is_zero();
            if is_late || finished(oracle.solve(&inputs, &mut crossing.entries))? {
                crossing.shortfalls.push(boundary);
                // The easier ones among longer inputs may still be test enough.
                if !matches!(boundary, Shortfall::Length(_)) {
                    return Ok(crossing);
                }
            }
            if let Shortfall::Constant(constant) = boundary
                && is_passable
            {
                crossing.passed.push(constant);
            }
        }

        if direction == Direction::Length {
            let lengths = self.longest_listed + 1..=LONGEST.min(self.longest_listed + BINARY_LENGTHS);
            let is_near = |length| length <= self.longest_listed + LENGTH_MARGIN;
            let count = |length| if is_near(length) { BINARY_EACH } else { LONG_BINARY_EACH };
            let binary = lengths.flat_map(|length| prober.binary(length as usize, count(length))).collect();
            oracle.allow_at_least(self.share(4), Quota::FULL);
            self.solve_cheap(binary, direction, &mut oracle, &mut crossing.entries)?;
        }
        let optional = self.optional(direction, &mut prober);
        oracle.allow_at_least(self.share(2), Quota::LIGHT);
        self.solve_cheap(optional, direction, &mut oracle, &mut crossing.entries)?;
        if direction == Direction::Length {
            crossing.entries.sort_by_key(|entry| length(&entry.input, self.domain.shapes.len()));
        }
        crossing.shortfalls.extend(oracle.is_starved.then_some(Shortfall::Time));
        Ok(crossing)
    }

    /// Solves those of the `inputs` that are quick, and gives the others.
    fn solve_easy(
        &self,
        inputs: Vec<Value>,
        oracle: &mut Oracle,
        entries: &mut Vec<Entry>,
    ) -> Result<Vec<Value>> {
        let mut hard = Vec::new();
        for input in inputs {
            oracle.allow(self.share(SHARE_PER_LONGER));
            if finished(oracle.solve(std::slice::from_ref(&input), entries))? {
                hard.push(input);
            }
        }
        Ok(hard)
    }

    /// Solves `inputs` from the least up, until they grow dear.
    fn solve_cheap(
        &self,
        mut inputs: Vec<Value>,
        direction: Direction,
        oracle: &mut Oracle,
        entries: &mut Vec<Entry>,
    ) -> Result<()> {
        inputs.retain(|input| !self.solved.contains(input));
        inputs.sort_by_cached_key(size);
        let most_positions = oracle.study.positions() + OPTIONAL_POSITIONS;
        for input in inputs {
            let is_dear = direction == Direction::Length && oracle.study.positions() > most_positions;
            if is_dear || finished(oracle.solve(&[input], entries))? {
                break;
            }
        }
        Ok(())
    }

    /// The boundaries that must be passed in a `direction`, each as what it would be to fail.
    fn required(&self, direction: Direction) -> Vec<Shortfall> {
        let is_length = direction == Direction::Length;
        let longer = (is_length && !self.listed_grow).then_some(Shortfall::Length(self.longest_listed));
        // With no numbers in the input, a constant can only be counting items.
        let applies = |constant: &Constant| constant.bounds_length == is_length || !self.has_quantities();
        self.constants.iter().copied().filter(applies).map(Shortfall::Constant).chain(longer).collect()
    }

    /// The probes that pass a `boundary` in a `direction`; none if no valid input seems to.
    fn past(&self, boundary: Shortfall, direction: Direction, prober: &mut Prober) -> Vec<Value> {
        let at = match boundary {
            Shortfall::Length(length) => length,
            Shortfall::Constant(constant) | Shortfall::ConstantAsLength(constant) => constant.value,
            Shortfall::Time => return Vec::new(),
        };
        let numbers = at..=at.saturating_add(NUMBER_MARGIN.min(at / 4));
        match direction {
            Direction::Number(i) => numbers.flat_map(|n| prober.raised(i, n, REQUIRED_PER_NUMBER)).collect(),
            Direction::Length if at > LONGEST - LENGTH_MARGIN => Vec::new(),
            Direction::Length => {
                let first = at + i64::from(matches!(boundary, Shortfall::Length(_)));
                let of_length =
                    |length| [prober.thin(length, REQUIRED_PER_LENGTH), prober.uniform(length)].concat();
                (first as usize..=(at + LENGTH_MARGIN) as usize).flat_map(of_length).collect()
            }
            Direction::Jointly => {
                let lesser = self.constants.iter().rev().filter(|other| other.value < at).take(PARTNERS);
                let pairs = lesser.flat_map(|other| prober.paired(at, other.value));
                pairs.chain(numbers.flat_map(|n| prober.shifted(n, REQUIRED_JOINTLY))).collect()
            }
        }
    }

    fn optional(&self, direction: Direction, prober: &mut Prober) -> Vec<Value> {
        let values: Vec<_> = self.constants.iter().map(|constant| constant.value).collect();
        if direction == Direction::Jointly {
            return prober.near(&values);
        }
        // A constant may be a modulus, so its double is tried too.
        let around = |n: i64| (-2..=NUMBER_MARGIN).map(move |by| n.saturating_add(by));
        let mut targets: Vec<_> =
            values.iter().flat_map(|&n| around(n).chain(around(n.saturating_mul(2)))).collect();
        if direction == Direction::Length {
            targets.extend(self.longest_listed + 1..=self.longest_listed + FURTHER_LENGTHS);
            targets.retain(|&length| length <= LONGEST);
        }
        targets.sort_unstable();
        targets.dedup();
        let make = |target: i64| match direction {
            Direction::Number(parameter) => prober.raised(parameter, target, OPTIONAL_EACH),
            _ => prober.thin(target as usize, OPTIONAL_EACH),
        };
        let is_due = |&(place, _): &(usize, i64)| place < LEAST_TARGETS || !self.share(1).is_zero();
        targets.into_iter().enumerate().take_while(is_due).map(|(_, target)| target).flat_map(make).collect()
    }
}

fn least_number(value: &Value) -> i64 {
    value.items().unwrap_or_default().iter().map(least_number).chain(value.as_int()).min().unwrap_or(0)
}
