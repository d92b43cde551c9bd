//! The search for an expression with given values.
//!
//! Structure found in the rows turns a problem into smaller ones, which makes a tree of problems. The
//! whole tree is then searched with little effort, and again with more, so that short formulas come first.

mod cases;
mod conditions;
mod direct;
mod features;
mod joins;
#[cfg(test)]
mod printing;
mod problem;
mod recursion;
mod reduction;
mod sample;
mod sequence;
mod split;
mod steps;
mod summary;
mod terms;
mod threshold;
mod xor;

use grundy_core::Limits;

use self::direct::Direct;
use self::features::ignores_order;
pub use self::problem::{Problem, Row, classes, entropy};
use self::reduction::{Basis, Reduction};
pub use self::sequence::repeating;
use self::sequence::{periodic, with_exceptions};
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
    /// A formula that costs more sets off the next effort, in search of a shorter one: that is likelier to be true.
    content: u32,
}

#[rustfmt::skip]
pub const EFFORTS: [Effort; 4] = [
    Effort { steps: 200, terms: 400, conditions: 2_000, pairs: 100_000, pairings: 2_000, beam: 2, cases: 2, cost: 24, rounds: 4, content: 10 },
    Effort { steps: 1_500, terms: 3_000, conditions: 20_000, pairs: 2_000_000, pairings: 15_000, beam: 4, cases: 3, cost: 44, rounds: 4, content: 22 },
    Effort { steps: 6_000, terms: 20_000, conditions: 120_000, pairs: 20_000_000, pairings: 80_000, beam: 6, cases: 5, cost: 72, rounds: 4, content: u32::MAX },
    Effort { steps: 20_000, terms: 100_000, conditions: 500_000, pairs: 100_000_000, pairings: 300_000, beam: 8, cases: 6, cost: 96, rounds: 3, content: u32::MAX },
];

const MAX_DEPTH: usize = 3;
/// A sequence is also fitted without this many of its first values, which are often exceptions.
const IRREGULAR: usize = 8;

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
        Self {
            direct: Direct::new(problem.clone()),
            problem,
            depth,
            partial,
            branches: None,
            spent: 0,
            found: None,
        }
    }

    /// Starts again with more `rows`, of which the last refutes what was found.
    pub fn extend(&mut self, rows: &[Row]) {
        let mut problem = self.problem.clone();
        problem.rows.extend_from_slice(rows);
        let hard = [&self.direct.hard[..], &[problem.rows.len() - 1]].concat();
        *self = Self::new(problem);
        self.direct.hard = hard;
    }

    /// An expression that is right on every row, if the efforts up to `level` find one.
    pub fn run(&mut self, level: usize, limits: &Limits) -> Option<Expr> {
        while self.is_wanting(level) && limits.check().is_ok() {
            let found = self.pass(self.spent, limits);
            self.found = self.found.take().into_iter().chain(found).min_by_key(Expr::cost);
            self.spent += 1;
        }
        self.found.clone()
    }

    fn is_wanting(&self, level: usize) -> bool {
        match &self.found {
            None => self.spent <= level,
            // The whole decides whether its parts are short enough.
            Some(expr) => {
                expr.cost() > EFFORTS[self.spent - 1].content && (self.depth == 0 || self.spent <= level)
            }
        }
    }

    /// What one level of effort finds.
    fn pass(&mut self, level: usize, limits: &Limits) -> Vec<Expr> {
        let problem = &self.problem;
        let believable = problem::believable(problem.rows.iter().map(|row| row.value));
        let holds = |expr: &Expr| expr.cost() <= believable && problem.misses(expr).next().is_none();
        let most = |found: &[Expr]| {
            found.iter().chain(&self.found).map(|expr| expr.cost() - 1).min().unwrap_or(u32::MAX)
        };
        let mut found: Vec<_> = problem
            .rows
            .first()
            .map(|row| problem.target.constant(row.value))
            .into_iter()
            .filter(holds)
            .collect();
        if level == 0 && found.is_empty() {
            found.extend(self.direct.search(&EFFORTS[0], u32::MAX, Some, limits));
        }
        if most(&found) < EFFORTS[0].content {
            return found;
        }
        let branches = self.branches.get_or_insert_with(|| branch(problem, self.depth, limits));
        for (reduction, parts) in branches.iter_mut() {
            let Some(level) = level.checked_sub(matches!(reduction.basis, Basis::Trial).into()) else {
                continue;
            };
            if level < 2 || found.is_empty() {
                let solve = |part: &mut Self| part.run(level, limits).map(|body| part.problem.function(body));
                let functions: Option<Vec<_>> = parts.iter_mut().map(solve).collect();
                found.extend(functions.map(|functions| (reduction.combine)(&functions)).filter(holds));
            }
        }
        let bases = || branches.iter().map(|(reduction, _)| &reduction.basis);
        let effort = match level {
            0 => None,
            _ if bases().any(|basis| matches!(basis, Basis::Recoding))
                && level > 1 + usize::from(problem.target == Target::Outcome) =>
            {
                None
            }
            // With structure in hand, the smaller problems come first.
            2 | 3 if !found.is_empty() && (self.found.is_none() || !problem.is_scalar()) => None,
            3 if bases().any(|basis| matches!(basis, Basis::Structure(_))) && problem.is_scalar() => None,
            _ => Some(level),
        };
        let Some(effort) = effort else { return found };
        found.extend(self.direct.search(&EFFORTS[effort], most(&found), Some, limits));
        let mend = |expr| {
            if problem.is_sequence() {
                with_exceptions(problem, expr, 2 * IRREGULAR as i64)
            } else {
                Some(expr)
            }
        };
        for search in self.partial.iter_mut().filter(|_| effort < 3) {
            found.extend(search.search(&EFFORTS[effort], most(&found), mend, limits).filter(holds));
        }
        if level == 1 {
            found.extend(problem.is_sequence().then(|| periodic(problem)).flatten());
            found.extend(split::doubly_periodic(problem));
        }
        found
    }

    /// The rejected candidate with the fewest misses.
    pub fn nearest(&self) -> Option<&Expr> {
        self.direct.nearest.as_ref().map(|(_, expr)| expr)
    }

    /// The structure found in the rows, each phrased to follow "the value is".
    pub fn findings(&self) -> Vec<String> {
        let variables = self.problem.variables.iter().enumerate();
        let unordered =
            variables.filter(|&(i, variable)| variable.kind != Type::Int && ignores_order(&self.problem, i));
        let mut findings: Vec<_> =
            unordered.map(|(_, list)| format!("the same in any order of {}", list.name)).collect();
        for (reduction, parts) in self.branches.iter().flatten() {
            match &reduction.basis {
                Basis::Structure(finding) => findings.push(finding.clone()),
                Basis::Recoding => findings = parts[0].findings(),
                Basis::Trial => {}
            }
        }
        findings
    }
}

/// The reductions of `problem`, each with searches for its parts.
fn branch(problem: &Problem, depth: usize, limits: &Limits) -> Vec<(Reduction, Vec<Search>)> {
    let with_searches = |mut reduction: Reduction| {
        let depth = match reduction.basis {
            Basis::Structure(_) => depth + 1,
            Basis::Recoding => depth,
            Basis::Trial => MAX_DEPTH,
        };
        let parts = reduction.parts.drain(..).map(|part| Search::at(depth, part)).collect();
        (reduction, parts)
    };
    Reduction::all(problem, depth < MAX_DEPTH, limits).into_iter().map(with_searches).collect()
}
