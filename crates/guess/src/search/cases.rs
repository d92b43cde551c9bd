//! Lists of cases, "if this then that, else if ...", found by a beam search for the shortest description.

use foldhash::HashSet;
use grundy_core::Limits;
use grundy_core::threads::prelude::*;

use super::conditions::{Conditions, Literal};
use super::effort::Effort;
use super::problem::classes;
use super::sample::{Bits, ROWS, Sample, vectorised};
use super::terms::Terms;
use crate::formula::{Expr, Op, Target};

/// A unit of cost is worth this many bits, when it is set against the rows that a case explains.
const BITS_PER_COST: f32 = 1.5;
/// A formula that is only this much dearer than the best may be the one that holds beyond the sample.
pub const SLACK: u32 = 4;
/// The commonest values are tried as results, and the commonest of those as the last case.
const MOST_CONSTANTS: usize = 8;
const LIKELY_CONSTANTS: usize = 3;
/// The ways to finish one list that are kept; the cheapest come first.
const MOST_ENDINGS: usize = 3;
/// One result is ranked as promising for this many guards.
const GUARDS_PER_RESULT: usize = 100;
/// A guard may cost this much more than the number of rows that it covers. A dearer one is a coincidence.
const FREE_GUARD_COST: usize = 7;
/// The least that a case adds to the cost of its guard, and that a last result adds to a list.
const LEAST_CASE_COST: u32 = 5;
const LEAST_ENDING_COST: u32 = 2;
/// The bits that say what an exception's value is. That of a winner can only be the other one.
const BITS_PER_VALUE: f32 = 1.0;
const BITS_PER_WINNER: f32 = 0.1;
/// A list has this many successors for each place in the beam, as many will repeat others.
const SUCCESSORS: usize = 4;
/// How many results are tried as the last case, to judge a list that is not finished.
const LOOKAHEAD: usize = 6;

#[derive(Clone, Copy)]
enum Source {
    Constant(i64),
    Term(u32),
    Literal(Literal),
}

/// What a case may give.
#[derive(Clone, Copy)]
struct Consequent {
    right: Bits,
    cost: u32,
    source: Source,
}

#[derive(Clone)]
struct Draft {
    cases: Vec<(Literal, usize)>,
    /// The rows that no case covers yet.
    rest: Bits,
    cost: u32,
    /// The bits that it would take to finish, by listing the exceptions to one more result.
    remaining: f32,
}

pub struct Cases<'a> {
    sample: &'a Sample<'a>,
    terms: &'a Terms,
    conditions: &'a Conditions<'a>,
    effort: &'a Effort,
    /// Constants first, then the others in order of cost.
    results: Vec<Consequent>,
    constants: usize,
    log_factorials: Vec<f32>,
}

impl<'a> Cases<'a> {
    pub fn new(sample: &'a Sample, terms: &'a Terms, conditions: &'a Conditions, effort: &'a Effort) -> Self {
        let target = sample.problem.target;
        let mut common: Vec<_> = classes(sample.live_values()).into_iter().collect();
        common.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
        let constant = |&(value, _): &(i64, _)| Consequent {
            right: Bits::of(|i| sample.rows[i].value == value),
            cost: target.constant(value).cost(),
            source: Source::Constant(value),
        };
        let mut results: Vec<_> = common.iter().take(MOST_CONSTANTS).map(constant).collect();
        let constants = results.len();
        match target {
            Target::Winner => {
                let wins = Bits::of(|i| sample.values[i] != 0);
                for (condition, test) in (0..).zip(&conditions.all) {
                    results.extend([true, false].map(|holds| Consequent {
                        right: test.known & (test.truth ^ if holds { !wins } else { wins }),
                        cost: test.cost,
                        source: Source::Literal(Literal { condition, holds }),
                    }));
                }
            }
            Target::Outcome => {}
            Target::Grundy | Target::Score => vectorised(
                #[inline(always)]
                || {
                    for (i, term) in (0..).zip(&terms.all).filter(|(_, term)| !term.is_constant()) {
                        let right = term.known & Bits::of(|i| term.column[i] == sample.values[i]);
                        results.push(Consequent { right, cost: term.cost, source: Source::Term(i) });
                    }
                },
            ),
        }
        let log_factorials = (0..=ROWS).scan(0.0, |sum, n| {
            *sum += (n.max(1) as f32).log2();
            Some(*sum)
        });
        Self {
            sample,
            terms,
            conditions,
            effort,
            results,
            constants,
            log_factorials: log_factorials.collect(),
        }
    }

    /// Lists that are right on all the sample and cost at most `most`, the cheapest first.
    pub fn search(&self, mut most: u32, limits: &Limits) -> Vec<Expr> {
        let mut beam = vec![Draft { cases: Vec::new(), rest: self.sample.live, cost: 0, remaining: 0.0 }];
        let (mut finished, mut seen) = (Vec::new(), HashSet::default());
        for depth in 0..=self.effort.cases {
            let advance = |draft| {
                vectorised(
                    #[inline(always)]
                    || self.advance(draft, most, depth < self.effort.cases),
                )
            };
            let advanced: Vec<_> = beam.par_iter().filter(|_| limits.check().is_ok()).map(advance).collect();
            let (done, drafts): (Vec<_>, Vec<_>) = advanced.into_iter().unzip();
            finished.extend(done.into_iter().flatten());
            most = finished.iter().map(|(cost, _)| cost + SLACK).fold(most, u32::min);
            let mut drafts: Vec<_> =
                drafts.into_iter().flatten().filter(|draft| draft.cost + LEAST_ENDING_COST <= most).collect();
            drafts.sort_by(|a, b| a.length().total_cmp(&b.length()));
            beam = self.narrow(drafts, &mut seen);
        }
        finished.sort_by_key(|(cost, _)| *cost);
        finished.into_iter().map(|(_, expr)| expr).collect()
    }

    /// The most promising `drafts`, and a few of the cheapest: a special case explains little by itself.
    fn narrow(&self, mut drafts: Vec<Draft>, seen: &mut HashSet<Bits>) -> Vec<Draft> {
        let mut fresh = |draft: &&Draft| seen.insert(draft.rest);
        let mut beam: Vec<_> = drafts.iter().filter(&mut fresh).take(self.effort.beam).cloned().collect();
        drafts.sort_by_key(|draft| draft.cost);
        beam.extend(drafts.iter().filter(fresh).take(self.effort.beam / 2).cloned());
        beam
    }

    /// The bits that it takes to say `result` for the `count` rows of `rest`, and list the exceptions.
    #[inline(always)]
    fn price(&self, result: &Consequent, rest: Bits, count: usize) -> f32 {
        let wrong = (rest & !result.right).len();
        let (log, listed) = (&self.log_factorials, wrong.min(count / 2));
        let each =
            if self.sample.problem.target == Target::Winner { BITS_PER_WINNER } else { BITS_PER_VALUE };
        result.cost as f32 * BITS_PER_COST + log[count] - log[listed] - log[count - listed]
            + each * wrong as f32
    }

    /// The ways to finish `draft` with one result, and if it may `grow`, the best drafts with one more case.
    #[inline(always)]
    fn advance(&self, draft: &Draft, most: u32, grow: bool) -> (Vec<(u32, Expr)>, Vec<Draft>) {
        let (rest, count) = (draft.rest, draft.rest.len());
        let affordable =
            self.constants + self.results[self.constants..].partition_point(|r| draft.cost + r.cost <= most);
        let (mut finished, mut ranked) = (Vec::new(), Vec::with_capacity(affordable));
        for (i, result) in self.results[..affordable].iter().enumerate() {
            if rest.within(result.right) && finished.len() < MOST_ENDINGS {
                finished.push(self.finish(draft, i));
            }
            ranked.push((self.price(result, rest, count), i));
        }
        if !grow || (!finished.is_empty() && !draft.cases.is_empty()) {
            return (finished, Vec::new());
        }
        let order = |a: &(f32, usize), b: &(f32, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        let kept = (self.effort.pairings / GUARDS_PER_RESULT).min(affordable - 1);
        ranked.select_nth_unstable_by(kept, order);
        ranked.truncate(kept + 1);
        ranked.sort_by(order);
        let promising = ranked.iter().map(|&(_, i)| i).filter(|&i| i >= self.constants);
        let likely: Vec<_> =
            (0..self.constants.min(LIKELY_CONSTANTS)).chain(promising.clone().take(LOOKAHEAD)).collect();
        let others = promising.zip(self.constants..affordable).flat_map(<[usize; 2]>::from);

        let guards = self.guards(draft, most);
        let mut paired: Vec<Option<usize>> = vec![None; guards.len()];
        for (rank, i) in (0..self.constants).chain(others).enumerate() {
            let Consequent { right, cost, .. } = self.results[i];
            // The less promising a result is, the fewer guards it is tried with.
            let reach = 2 * self.effort.pairings / (rank.saturating_sub(self.constants) / 2 + 1);
            for ((rows, _), best) in guards.iter().zip(&mut paired).take(reach) {
                if rows.within(right) && best.is_none_or(|other| cost < self.results[other].cost) {
                    *best = Some(i);
                }
            }
        }

        let mut options = Vec::new();
        for (&(rows, guard), result) in guards.iter().zip(paired) {
            let Some(result) = result else { continue };
            let (rest, count) = (rest & !rows, count - rows.len());
            let mut remaining = f32::MAX;
            for &i in &likely {
                remaining = remaining.min(self.price(&self.results[i], rest, count));
            }
            options.push((
                Draft { cases: Vec::new(), rest, cost: draft.cost + self.cost(guard, result), remaining },
                (guard, result),
            ));
        }
        let cheapest = options.len().min(self.effort.beam);
        options[cheapest..].sort_by(|a, b| a.0.length().total_cmp(&b.0.length()));
        let extend =
            |(option, case): (Draft, _)| Draft { cases: [&draft.cases[..], &[case]].concat(), ..option };
        (finished, options.into_iter().take(SUCCESSORS * self.effort.beam).map(extend).collect())
    }

    /// The guards that split the rows left by `draft`, each with the rows that it takes.
    #[inline(always)]
    fn guards(&self, draft: &Draft, most: u32) -> Vec<(Bits, Literal)> {
        let (rest, mut guards) = (draft.rest, Vec::new());
        for (condition, test) in (0..).zip(&self.conditions.all).take(self.effort.pairings) {
            if draft.cost + test.cost + LEAST_CASE_COST > most {
                break;
            }
            for (holds, rows) in [(true, rest & test.truth), (false, rest & !test.truth)] {
                let splits = rest.within(test.known) && rows != rest && rows != Bits::EMPTY;
                if splits && rows.len() + FREE_GUARD_COST >= test.cost as usize {
                    guards.push((rows, Literal { condition, holds }));
                }
            }
        }
        guards
    }

    fn cost(&self, guard: Literal, result: usize) -> u32 {
        Op::If.cost() + self.conditions.all[guard.condition as usize].cost + self.results[result].cost
    }

    /// The cost and the expression of `draft` with `last` as its final result, less any needless case.
    fn finish(&self, draft: &Draft, last: usize) -> (u32, Expr) {
        let mut cases = draft.cases.clone();
        for i in (0..cases.len()).rev() {
            let case = cases.remove(i);
            if !self.holds(&cases, last) {
                cases.insert(i, case);
            }
        }
        let cost = self.results[last].cost
            + cases.iter().map(|&(guard, result)| self.cost(guard, result)).sum::<u32>();
        let wrap = |otherwise, &(guard, result): &(Literal, usize)| {
            self.conditions.expr(guard).choose(self.expr(result), otherwise)
        };
        (cost, cases.iter().rfold(self.expr(last), wrap))
    }

    fn holds(&self, cases: &[(Literal, usize)], last: usize) -> bool {
        let step = |rest: Bits, &(guard, result): &(Literal, usize)| {
            let rows = rest & self.conditions.rows(guard);
            let known = self.conditions.all[guard.condition as usize].known;
            (rest.within(known) && rows.within(self.results[result].right)).then_some(rest & !rows)
        };
        cases
            .iter()
            .try_fold(self.sample.live, step)
            .is_some_and(|rest| rest.within(self.results[last].right))
    }

    fn expr(&self, result: usize) -> Expr {
        match self.results[result].source {
            Source::Constant(value) => self.sample.problem.target.constant(value),
            Source::Term(term) => self.terms.expr(term as usize),
            Source::Literal(literal) => self.conditions.expr(literal),
        }
    }
}

impl Draft {
    fn length(&self) -> f32 {
        self.cost as f32 * BITS_PER_COST + self.remaining
    }
}
