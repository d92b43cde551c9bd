//! The search for an expression with given values.
//!
//! Structure found in the rows turns a problem into smaller ones, which makes a tree of problems. The
//! whole tree is then searched with little effort, and again with more, so that short formulas come first.

mod cases;
mod conditions;
mod direct;
mod features;
mod joins;
mod problem;
mod recursion;
mod sample;
mod sequence;
mod split;
mod steps;
mod summary;
mod terms;
mod xor;

use grundy_core::Limits;

use self::direct::Direct;
use self::features::{Features, ignores_order};
pub use self::problem::{Problem, Row, classes, entropy};
use self::sample::Sample;
pub use self::sequence::repeating;
use self::terms::Terms;
use crate::formula::{Expr, Target, Type};

/// How much work one pass may do. These bound the search, so that only a deadline can make its result vary.
pub struct Effort {
    /// Steps from a list to another or to a feature.
    steps: usize,
    terms: usize,
    conditions: usize,
    /// Pairs of terms.
    pairs: usize,
    /// Guards that are tried with the most promising result.
    pairings: usize,
    beam: usize,
    /// Guards in a list of cases.
    cases: usize,
    /// The cost of the dearest formula.
    cost: u32,
    /// Samples, each with the misses of the one before.
    rounds: usize,
}

#[rustfmt::skip]
pub const EFFORTS: [Effort; 4] = [
    Effort { steps: 200, terms: 400, conditions: 2_000, pairs: 100_000, pairings: 2_000, beam: 2, cases: 2, cost: 24, rounds: 4 },
    Effort { steps: 1_500, terms: 3_000, conditions: 20_000, pairs: 2_000_000, pairings: 15_000, beam: 4, cases: 3, cost: 44, rounds: 4 },
    Effort { steps: 6_000, terms: 20_000, conditions: 120_000, pairs: 20_000_000, pairings: 80_000, beam: 6, cases: 5, cost: 72, rounds: 4 },
    Effort { steps: 20_000, terms: 100_000, conditions: 500_000, pairs: 100_000_000, pairings: 300_000, beam: 8, cases: 6, cost: 96, rounds: 3 },
];

const MAX_DEPTH: usize = 3;
/// A sequence is also fitted without this many of its first values, which are often exceptions.
const IRREGULAR: usize = 8;

/// Smaller problems, and how their formulas make one for the whole.
struct Reduction {
    parts: Vec<Problem>,
    /// The structure behind it, to follow "the value is". One that has none is a mere try.
    finding: Option<String>,
    combine: Box<Combine>,
}

type Combine = dyn Fn(&[Expr]) -> Expr + Send + Sync;

impl Reduction {
    fn new(parts: Vec<Problem>, finding: Option<String>, combine: impl Fn(&[Expr]) -> Expr + Send + Sync + 'static) -> Self {
        Self { parts, finding, combine: Box::new(combine) }
    }
}

/// A problem with the state of its search.
pub struct Search {
    problem: Problem,
    depth: usize,
    direct: Direct,
    /// Searches on some of the rows.
    partial: Vec<Direct>,
    /// Made when the least effort has failed.
    branches: Option<Vec<(Reduction, Vec<Search>)>>,
    /// How many levels of effort have been spent, and what they found.
    spent: usize,
    found: Option<Expr>,
}

impl Search {
    pub fn new(problem: Problem) -> Self {
        Self::at(0, problem)
    }

    fn at(depth: usize, problem: Problem) -> Self {
        let mut regular = problem.clone();
        let mut partial = Vec::new();
        if problem.is_sequence() && problem.rows.len() >= 3 * IRREGULAR {
            regular.rows.sort_by_cached_key(Row::size);
            regular.rows.drain(..IRREGULAR);
            partial.push(Direct::new(regular));
        }
        partial.extend(Direct::recursive(&problem));
        Self { direct: Direct::new(problem.clone()), problem, depth, partial, branches: None, spent: 0, found: None }
    }

    /// Starts again with more `rows`, of which the last refutes what was found.
    pub fn extend(&mut self, rows: &[Row]) {
        let mut problem = self.problem.clone();
        problem.rows.extend_from_slice(rows);
        let hard = [&self.direct.hard[..], &[problem.rows.len() - 1]].concat();
        *self = Self::new(problem);
        self.direct.hard = hard;
    }

    /// An expression that is right on every row, from the efforts up to `level`.
    pub fn run(&mut self, level: usize, limits: &Limits) -> Option<Expr> {
        while self.found.is_none() && self.spent <= level && limits.check().is_ok() {
            self.found = self.pass(self.spent, limits);
            self.spent += 1;
        }
        self.found.clone()
    }

    fn pass(&mut self, level: usize, limits: &Limits) -> Option<Expr> {
        let problem = &self.problem;
        let first = problem.rows.first()?.value;
        if problem.rows.iter().all(|row| row.value == first) {
            return Some(problem.target.constant(first));
        }
        let mut found = Vec::new();
        if level == 0 {
            found.extend(self.direct.search(&EFFORTS[0], Some, limits));
            if found.iter().any(|expr| expr.cost() <= 16) {
                return found.pop();
            }
        }
        let branches = self.branches.get_or_insert_with(|| branch(problem, self.depth, limits));
        for (reduction, parts) in branches.iter_mut() {
            let Some(level) = level.checked_sub(usize::from(reduction.finding.is_none())) else { continue };
            let bodies: Option<Vec<_>> = parts.iter_mut().map(|part| part.run(level, limits)).collect();
            let whole = bodies.map(|bodies| (reduction.combine)(&bodies));
            found.extend(whole.filter(|whole| problem.misses(whole).next().is_none()));
            if level > 1 && !found.is_empty() {
                break;
            }
        }
        // With structure in hand, the smaller problems deserve the most effort.
        let structured = branches.iter().any(|(reduction, _)| reduction.finding.is_some());
        let own = if structured && level > 1 { level - 1 } else { level };
        if level > 0 && (level == 1 || (found.is_empty() && !(structured && level == 2))) {
            found.extend(self.direct.search(&EFFORTS[own], Some, limits));
        }
        let mend = |expr| match problem.is_sequence() {
            true => sequence::with_exceptions(problem, expr, 2 * IRREGULAR as i64),
            false => Some(expr),
        };
        for search in &mut self.partial {
            if level > 0 && (found.is_empty() || level == 1) && !(structured && level == 2) {
                let expr = search.search(&EFFORTS[own.min(2)], mend, limits);
                found.extend(expr.filter(|expr| problem.misses(expr).next().is_none()));
            }
        }
        // A table is the last resort, but a cheap one.
        if level == 1 {
            found.extend(problem.is_sequence().then(|| sequence::periodic(problem)).flatten());
            found.extend(split::doubly_periodic(problem));
        }
        found.into_iter().min_by_key(Expr::cost)
    }

    /// The rejected candidate with the fewest misses.
    pub fn nearest(&self) -> Option<&Expr> {
        self.direct.nearest.as_ref().map(|(_, expr)| expr)
    }

    /// The structure found in the rows, each phrased to follow "the value is".
    pub fn findings(&self) -> Vec<String> {
        let variables = self.problem.variables.iter().enumerate();
        let unordered = variables.filter(|&(i, variable)| variable.kind != Type::Int && ignores_order(&self.problem, i));
        let mut findings: Vec<_> = unordered.map(|(_, list)| format!("the same in any order of {}", list.name)).collect();
        findings.extend(self.branches.iter().flatten().filter_map(|(reduction, _)| reduction.finding.clone()).filter(|finding| !finding.is_empty()));
        findings
    }
}

/// The reductions that the rows bear out, each with searches for its parts.
fn branch(problem: &Problem, depth: usize, limits: &Limits) -> Vec<(Reduction, Vec<Search>)> {
    let mut reductions = Vec::new();
    if depth < MAX_DEPTH && !problem.is_sequence() {
        let sample = Sample::of(problem, &[]);
        let features = Features::of(&sample, if problem.is_scalar() { 60 } else { EFFORTS[1].steps }, limits);
        reductions.extend(xor::reductions(problem, &features, &sample));
        if reductions.is_empty() {
            reductions.extend(split::by_residue(problem));
            reductions.extend(summary::reductions(&sample, &Terms::of(&features.scalars, EFFORTS[1].terms, limits)));
            reductions.extend(summary::symmetry(problem));
        }
    }
    let binary = problem.rows.iter().all(|row| matches!(row.value, 0 | 1));
    if binary && matches!(problem.target, Target::Grundy | Target::Score) {
        let (truth, arguments) = (Problem { target: Target::Winner, ..problem.clone() }, problem.exprs());
        let parameters = truth.variables.clone();
        reductions.retain(|reduction| reduction.parts[0].target == Target::Grundy && reduction.finding.as_ref().is_some_and(|f| f.starts_with("an xor")));
        reductions.push(Reduction::new(vec![truth], Some(String::new()), move |bodies| {
            crate::formula::Function { parameters: parameters.clone(), body: bodies[0].clone() }.call(&arguments).indicator()
        }));
    } else if reductions.is_empty() && depth < MAX_DEPTH && problem.variables.len() <= 2 {
        reductions.extend(problem.scalars().into_iter().filter_map(|place| split::by_parity(problem, place)));
    }
    let with_searches = |mut reduction: Reduction| {
        let depth = match reduction.finding.as_deref() {
            None => MAX_DEPTH,
            Some("") => depth,
            Some(_) => depth + 1,
        };
        let parts = reduction.parts.drain(..).map(|part| Search::at(depth, part)).collect();
        (reduction, parts)
    };
    reductions.into_iter().map(with_searches).collect()
}

/// The first values of a function called f.
fn preview(problem: &Problem) -> String {
    if problem.is_sequence() {
        let (first, values) = sequence::longest_run(problem);
        let values: Vec<_> = values.iter().take(20).map(i64::to_string).collect();
        return format!("f({first}), f({}), ... = {}", first + 1, values.join(", "));
    }
    let show = |row: &Row| {
        let arguments = problem.variables.iter().zip(&row.arguments).map(|(v, data)| v.kind.write(data).to_string());
        format!("f({}) = {}", arguments.collect::<Vec<_>>().join(", "), row.value)
    };
    problem.rows.iter().take(8).map(show).collect::<Vec<_>>().join(", ")
}
