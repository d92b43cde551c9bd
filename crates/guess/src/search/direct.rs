//! The search by enumeration: fit a sample, try the fit on all the rows, learn from its misses, repeat.

use grundy_core::Limits;

use super::cases::Cases;
use super::conditions::Conditions;
use super::features::Features;
use super::joins::joins;
use super::problem::{Problem, believable};
use super::recursion::{calls, scalings};
use super::sample::Sample;
use super::terms::Terms;
use super::{EFFORTS, Effort};
use crate::formula::{Expr, Target};

/// How many misses of one candidate join the sample.
const LESSONS: usize = 12;
/// Recursion looks values up, so it is fitted on the smallest rows, among which few are missing.
const DENSE_ROWS: usize = 1_200;

pub struct Direct {
    /// The rows to fit; a candidate must also be right on others.
    problem: Problem,
    recursive: bool,
    /// Rows that a candidate has got wrong.
    pub hard: Vec<usize>,
    /// The candidate with the fewest misses, and their number.
    pub nearest: Option<(usize, Expr)>,
}

impl Direct {
    pub fn new(problem: Problem) -> Self {
        Self { problem, recursive: false, hard: Vec::new(), nearest: None }
    }

    /// A search in which the formula may call itself, where that is possible.
    pub fn recursive(problem: &Problem) -> Option<Self> {
        let possible =
            problem.is_scalar() && problem.variables.len() <= 3 && problem.target != Target::Outcome;
        let mut rows = possible.then(|| problem.rows.clone())?;
        rows.sort_by_cached_key(|row| row.size());
        rows.truncate(DENSE_ROWS);
        Some(Self { recursive: true, ..Self::new(problem.restrict(rows)) })
    }

    /// An expression that costs at most `most` and, once `mend` has added to it, is right on this search's rows.
    pub fn search(
        &mut self,
        effort: &Effort,
        most: u32,
        mend: impl Fn(Expr) -> Option<Expr>,
        limits: &Limits,
    ) -> Option<Expr> {
        for _ in (0..effort.rounds).filter(|_| most >= EFFORTS[0].content) {
            let candidates = self.candidates(effort, most, limits);
            let mut lessons = Vec::new();
            for candidate in candidates.into_iter().take(12) {
                limits.check().ok()?;
                let candidate = mend(candidate.clone()).unwrap_or(candidate);
                // Only the first is worth a full count.
                let counted = if lessons.is_empty() { self.problem.rows.len() / 4 + 1 } else { 1 };
                let misses: Vec<_> = self.problem.misses(&candidate).take(counted).collect();
                if misses.is_empty() {
                    return Some(candidate);
                }
                if misses.len() < counted
                    && self.nearest.as_ref().is_none_or(|(fewest, _)| misses.len() < *fewest)
                {
                    self.nearest = Some((misses.len(), candidate));
                }
                lessons.extend(misses.iter().step_by(misses.len().div_ceil(LESSONS)));
            }
            lessons.retain(|row| !self.hard.contains(row));
            if lessons.is_empty() {
                break;
            }
            self.hard.extend(lessons);
        }
        None
    }

    /// Expressions that are right on a sample, the cheapest first.
    fn candidates(&self, effort: &Effort, most: u32, limits: &Limits) -> Vec<Expr> {
        let sample = Sample::of(&self.problem, &self.hard);
        let steps = if self.problem.is_scalar() { effort.steps / 16 } else { effort.steps };
        let mut features = Features::of(&sample, steps, limits).scalars;
        if self.recursive {
            let sources: Vec<_> = features.iter().cloned().chain(scalings(&sample)).collect();
            features.extend(calls(&sample, &Terms::of(&sources, effort.terms / 3, limits)));
            features.sort_by_key(|feature| feature.cost);
        }
        let terms = Terms::of(&features, effort.terms, limits);
        let mut most = effort.cost.min(most).min(believable(sample.live_values()));
        if limits.check().is_err() {
            return Vec::new();
        }
        let mut found = joins(&sample, &terms, effort.pairs, limits);
        found.retain(|expr| expr.cost() <= most);
        most = found.first().map_or(most, |expr| most.min(expr.cost() + 4));
        let conditions = Conditions::of(&features, &terms, effort.conditions, limits);
        if limits.check().is_ok() {
            found.extend(Cases::new(&sample, &terms, &conditions, effort).search(most, limits));
        }
        found.sort_by_cached_key(Expr::cost);
        found.dedup();
        found
    }
}
