//! Conditions from the cheapest up, one for each way to split the sample.

use foldhash::HashSet;
use grundy_core::Limits;
use grundy_core::threads::prelude::*;

use super::features::Feature;
use super::sample::{Bits, NONE, ROWS, vectorised};
use super::terms::{MAX_COST, Terms};
use crate::formula::{Binary, Expr, Op, Relation, constant_cost};

/// The most conditions that are made at once, and the fewest that are worth a thread's while.
const CHUNK: usize = 8192;
const LEAST_SHARE: usize = 512;
/// The constants that a term is compared with or reduced by. Rules seldom give rise to larger ones.
const THRESHOLDS: std::ops::RangeInclusive<i32> = -2..=64;
const MODULI: std::ops::RangeInclusive<i32> = 2..=10;

/// A condition or its opposite.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Literal {
    pub condition: u32,
    pub holds: bool,
}

#[derive(Clone, Copy)]
enum Recipe {
    Feature(usize),
    /// A term against a constant.
    Threshold(usize, Relation, i32),
    /// A term, a modulus and a remainder.
    Residue(usize, i32, i32),
    Compare(usize, Relation, usize),
    Both(Literal, Literal),
    Differ(Literal, Literal),
}

pub struct Condition {
    pub truth: Bits,
    /// Where it is either true or false.
    pub known: Bits,
    pub cost: u32,
    recipe: Recipe,
}

pub struct Conditions<'a> {
    /// In order of cost.
    pub all: Vec<Condition>,
    features: &'a [Feature],
    terms: &'a Terms,
}

impl<'a> Conditions<'a> {
    /// About `budget` conditions, and after them the plainest tests of any terms that cost more.
    pub fn of(features: &'a [Feature], terms: &'a Terms, budget: usize, limits: &Limits) -> Self {
        let mut conditions = Self { all: Vec::new(), features, terms };
        let mut seen = HashSet::default();
        for cost in 1..=MAX_COST {
            let starts: Vec<_> =
                (0..=cost).map(|c| conditions.all.partition_point(|other| other.cost < c) as u32).collect();
            let (mut plain, mut others) = (plain(features, terms, cost), compound(terms, &starts, cost));
            while limits.check().is_ok() {
                let room = if conditions.all.len() < budget { (budget / 2).min(CHUNK) } else { 0 };
                let chunk: Vec<_> = plain.by_ref().take(CHUNK).chain(others.by_ref().take(room)).collect();
                if chunk.is_empty() {
                    break;
                }
                let key =
                    |condition: &Condition| (condition.truth.canonical(condition.known), condition.known);
                let make = |recipe| {
                    vectorised(
                        #[inline(always)]
                        || conditions.make(recipe, cost),
                    )
                    .filter(|new| !seen.contains(&key(new)))
                };
                let made: Vec<_> = chunk.into_par_iter().with_min_len(LEAST_SHARE).filter_map(make).collect();
                conditions.all.extend(made.into_iter().filter(|new| seen.insert(key(new))));
            }
        }
        conditions
    }

    /// The rows on which `literal` is true.
    #[inline(always)]
    pub fn rows(&self, literal: Literal) -> Bits {
        let Condition { truth, known, .. } = self.all[literal.condition as usize];
        if literal.holds { truth } else { known & !truth }
    }

    #[inline(always)]
    fn make(&self, recipe: Recipe, cost: u32) -> Option<Condition> {
        let term = |i: usize| &self.terms.all[i];
        let known = |literal: Literal| self.all[literal.condition as usize].known;
        let (truth, known) = match recipe {
            Recipe::Feature(i) => {
                let column = &self.features[i].column;
                (Bits::of(|i| column[i] == 1), Bits::of(|i| column[i] != NONE))
            }
            Recipe::Threshold(a, _, ..=2) if self.terms.is_ratio(a) => return None,
            Recipe::Threshold(a, relation, n) => {
                (compare(&term(a).column, relation, &[n; ROWS]), term(a).known)
            }
            Recipe::Residue(a, modulus, remainder) => {
                let column = &term(a).column;
                let truth = match modulus {
                    2 => Bits::of(|i| column[i] & 1 == remainder),
                    _ => Bits::of(|i| column[i].rem_euclid(modulus) == remainder),
                };
                (truth, term(a).known)
            }
            Recipe::Compare(a, relation, b) => {
                (compare(&term(a).column, relation, &term(b).column), term(a).known & term(b).known)
            }
            // The second is not evaluated where the first is false.
            Recipe::Both(a, b) => (self.rows(a) & self.rows(b), known(a) & (known(b) | !self.rows(a))),
            Recipe::Differ(a, b) => (self.rows(a) ^ self.rows(b), known(a) & known(b)),
        };
        let truth = truth & known;
        (truth != Bits::EMPTY && truth != known).then_some(Condition { truth, known, cost, recipe })
    }

    pub fn expr(&self, literal: Literal) -> Expr {
        let term = |i| self.terms.expr(i);
        let expr = match self.all[literal.condition as usize].recipe {
            Recipe::Feature(i) => self.features[i].expr.clone(),
            Recipe::Threshold(a, relation, n) => term(a).compare(relation, i64::from(n)),
            Recipe::Residue(a, modulus, remainder) => {
                term(a).binary(Binary::Mod, i64::from(modulus)).compare(Relation::Eq, i64::from(remainder))
            }
            Recipe::Compare(a, relation, b) => term(a).compare(relation, term(b)),
            Recipe::Both(a, b) => Op::And.of([self.expr(a), self.expr(b)]),
            Recipe::Differ(a, b) => self.expr(a).compare(Relation::Ne, self.expr(b)),
        };
        if literal.holds { expr } else { expr.negated() }
    }
}

#[inline(always)]
fn compare(a: &[i32; ROWS], relation: Relation, b: &[i32; ROWS]) -> Bits {
    match relation {
        Relation::Eq => Bits::of(|i| a[i] == b[i]),
        Relation::Lt => Bits::of(|i| a[i] < b[i]),
        Relation::Gt => Bits::of(|i| a[i] > b[i]),
        _ => Bits::of(|i| relation.holds(a[i], b[i])),
    }
}

/// The terms that vary and cost `less` less than `cost`.
fn varying(terms: &Terms, cost: u32, less: u32) -> impl Iterator<Item = usize> {
    terms.costing(cost.saturating_sub(less)).filter(|&i| !terms.all[i].is_constant())
}

/// Truths among the features, and tests of sign and parity.
fn plain(features: &[Feature], terms: &Terms, cost: u32) -> impl Iterator<Item = Recipe> {
    let truths = (0..features.len()).filter(move |&i| features[i].is_truth && features[i].cost == cost);
    let signs = varying(terms, cost, 2)
        .flat_map(|a| [Relation::Eq, Relation::Gt].map(|r| Recipe::Threshold(a, r, 0)));
    truths.map(Recipe::Feature).chain(signs).chain(varying(terms, cost, 3).map(|a| Recipe::Residue(a, 2, 1)))
}

/// All else of this `cost`. The conditions that cost c start at `starts[c]`.
fn compound(terms: &Terms, starts: &[u32], cost: u32) -> impl Iterator<Item = Recipe> {
    let comparisons = (1..cost / 2 + 1).flat_map(move |first| {
        let pairs =
            varying(terms, first, 0).flat_map(move |a| varying(terms, cost, first + 1).map(move |b| (a, b)));
        let overlap = |&(a, b): &(usize, usize)| {
            let (x, y) = (&terms.all[a], &terms.all[b]);
            a < b && x.least <= y.most && y.least <= x.most && !x.is_flag() && !y.is_flag()
        };
        pairs
            .filter(overlap)
            .flat_map(|(a, b)| [Relation::Lt, Relation::Gt, Relation::Eq].map(|r| Recipe::Compare(a, r, b)))
    });
    let thresholds = THRESHOLDS.flat_map(move |n| {
        let spanning = varying(terms, cost, 1 + constant_cost(n.into()))
            .filter(move |&a| (terms.all[a].least..=terms.all[a].most).contains(&n));
        spanning
            .flat_map(move |a| [Relation::Eq, Relation::Gt, Relation::Lt].map(|r| Recipe::Threshold(a, r, n)))
    });
    let residues = MODULI.skip(1).flat_map(move |modulus| {
        (0..modulus).flat_map(move |remainder| {
            let price = 1 + constant_cost(modulus.into()) + u32::from(remainder != 0);
            varying(terms, cost, price).map(move |a| Recipe::Residue(a, modulus, remainder))
        })
    });
    let level = move |cost: u32| starts[cost as usize]..starts[cost as usize + 1];
    let both = cost.saturating_sub(Op::And.cost());
    let joins = (1..=both / 2).flat_map(move |first| {
        let pairs =
            level(first).flat_map(move |a| level(both - first).filter(move |&b| a < b).map(move |b| (a, b)));
        pairs.flat_map(|(a, b)| {
            let [a, b] = [a, b].map(|condition| [true, false].map(|holds| Literal { condition, holds }));
            let both = |i: usize, j: usize| Recipe::Both(a[i], b[j]);
            [both(0, 0), both(0, 1), both(1, 0), both(1, 1), Recipe::Differ(a[0], b[0])]
        })
    });
    thresholds.chain(comparisons).chain(residues).chain(joins)
}
