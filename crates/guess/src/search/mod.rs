//! The search for an expression with given values.
//!
//! Structure found in the rows turns a problem into smaller ones, which makes a tree of problems. The
//! whole tree is then searched with little effort, and again with more, so that short formulas come first.

mod cases;
mod conditions;
mod direct;
mod effort;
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

use self::direct::Direct;
pub use self::effort::Stage;
use self::features::ignores_order;
pub use self::problem::{Problem, Row, classes, entropy};
use self::reduction::{Basis, Reduction};
pub use self::sequence::repeating;
use self::sequence::{periodic, with_exceptions};
use crate::formula::{Expr, Target, Type};

/// How often a problem is reduced in turn. Each reduction leaves fewer rows to fit on.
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
    /// Made when the first stage has failed.
    branches: Option<Vec<Branch>>,
    /// The last stage that was searched, and the shortest formula so far.
    done: Option<Stage>,
    found: Option<Expr>,
}

/// A reduction, with a search for each of its parts.
type Branch = (Reduction, Vec<Search>);

impl Search {
    pub fn new(problem: Problem) -> Self {
        Self::at(0, problem)
    }

    fn at(depth: usize, problem: Problem) -> Self {
        let mut partial = Vec::new();
        if problem.is_sequence() && problem.rows.len() >= 3 * IRREGULAR {
            let mut regular = problem.clone();
            regular.rows.sort_by_cached_key(Row::size);
            regular.rows.drain(..IRREGULAR);
            partial.push(Direct::new(regular));
        }
        partial.extend(Direct::recursive(&problem));
        let direct = Direct::new(problem.clone());
        Self { problem, depth, direct, partial, branches: None, done: None, found: None }
    }

    /// Starts again with more `rows`, of which the last refutes what was found.
    pub fn extend(&mut self, rows: &[Row]) {
        let mut problem = self.problem.clone();
        problem.rows.extend_from_slice(rows);
        let counterexamples = [&self.direct.counterexamples[..], &[problem.rows.len() - 1]].concat();
        *self = Self::new(problem);
        self.direct.counterexamples = counterexamples;
    }

    /// An expression that is right on every row, if the stages as far as `last` find one.
    pub fn run(&mut self, last: Stage) -> Option<Expr> {
        while let Some(stage) = self.next_stage(last)
            && self.problem.limits.check().is_ok()
        {
            let found = self.pass(stage);
            self.found = self.found.take().into_iter().chain(found).min_by_key(Expr::cost);
            self.done = Some(stage);
        }
        self.found.clone()
    }

    fn next_stage(&self, last: Stage) -> Option<Stage> {
        let Some(done) = self.done else { return Some(Stage::Quick) };
        let next = done.next()?;
        let is_wanted = match &self.found {
            None => next <= last,
            // The whole decides whether its parts are short enough.
            Some(expr) => expr.cost() > done.effort().good_enough && (self.depth == 0 || next <= last),
        };
        is_wanted.then_some(next)
    }

    /// What one stage finds.
    fn pass(&mut self, stage: Stage) -> Vec<Expr> {
        let believable = problem::believable(self.problem.rows.iter().map(|row| row.value));
        let holds = |problem: &Problem, expr: &Expr| {
            expr.cost() <= believable && problem.misses(expr).next().is_none()
        };
        let problem = &self.problem;
        let constant = problem.rows.first().map(|row| problem.target.constant(row.value));
        let mut found = Vec::from_iter(constant.filter(|constant| holds(problem, constant)));
        if stage == Stage::Quick && found.is_empty() {
            found.extend(self.direct.search(stage.effort(), u32::MAX, Some));
        }
        if self.cost_to_beat(&found) < Stage::Quick.effort().good_enough {
            return found;
        }

        for (reduction, parts) in self.branches.get_or_insert_with(|| branches(problem, self.depth)) {
            // What is only a try lags a stage behind.
            let stage = if matches!(reduction.basis, Basis::Trial) { stage.previous() } else { Some(stage) };
            let Some(stage) = stage.filter(|&stage| stage < Stage::Deep || found.is_empty()) else {
                continue;
            };
            let solve = |part: &mut Self| part.run(stage).map(|body| part.problem.function(body));
            let functions: Option<Vec<_>> = parts.iter_mut().map(solve).collect();
            let whole = functions.map(|functions| (reduction.combine)(&functions));
            found.extend(whole.filter(|whole| holds(problem, whole)));
        }
        if !self.is_worth_enumerating(stage, !found.is_empty()) {
            return found;
        }

        found.extend(self.direct.search(stage.effort(), self.cost_to_beat(&found), Some));
        if stage < Stage::Exhaustive {
            let mend = |expr| {
                if problem.is_sequence() {
                    with_exceptions(problem, expr, 2 * IRREGULAR as i64)
                } else {
                    Some(expr)
                }
            };
            for i in 0..self.partial.len() {
                let most = self.cost_to_beat(&found);
                let candidate = self.partial[i].search(stage.effort(), most, mend);
                found.extend(candidate.filter(|candidate| holds(problem, candidate)));
            }
        }
        if stage == Stage::Moderate {
            found.extend(problem.is_sequence().then(|| periodic(problem)).flatten());
            found.extend(split::doubly_periodic(problem));
        }
        found
    }

    /// The most that a formula may cost to be shorter than any found before, and than those `found` now.
    fn cost_to_beat(&self, found: &[Expr]) -> u32 {
        found.iter().chain(&self.found).map(|expr| expr.cost() - 1).min().unwrap_or(u32::MAX)
    }

    /// Whether to enumerate formulas for the whole problem, now that its parts have had their turn.
    fn is_worth_enumerating(&self, stage: Stage, parts_solved_it: bool) -> bool {
        let bases = || self.branches.iter().flatten().map(|(reduction, _)| &reduction.basis);
        let is_scalar = self.problem.is_scalar();
        // A recoding searches the same formulas, but for those that give three outcomes at once.
        let last_unrecoded =
            if self.problem.target == Target::Outcome { Stage::Deep } else { Stage::Moderate };
        let is_recoded = stage > last_unrecoded && bases().any(|basis| matches!(basis, Basis::Recoding));
        // Only among integers may a long search still find something shorter than the parts gave.
        let is_settled = parts_solved_it && (self.found.is_none() || !is_scalar);
        let has_structure = is_scalar && bases().any(|basis| matches!(basis, Basis::Structure(_)));
        match stage {
            // It came before the parts.
            Stage::Quick => false,
            Stage::Moderate => true,
            Stage::Deep => !is_recoded && !is_settled,
            Stage::Exhaustive => !is_recoded && !is_settled && !has_structure,
        }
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
fn branches(problem: &Problem, depth: usize) -> Vec<Branch> {
    let with_searches = |mut reduction: Reduction| {
        let depth = match reduction.basis {
            Basis::Structure(_) => depth + 1,
            Basis::Recoding => depth,
            Basis::Trial => MAX_DEPTH,
        };
        let parts = reduction.parts.drain(..).map(|part| Search::at(depth, part)).collect();
        (reduction, parts)
    };
    Reduction::all(problem, depth < MAX_DEPTH).into_iter().map(with_searches).collect()
}
