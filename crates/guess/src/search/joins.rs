//! Formulas that are one operation on two terms, and so reach twice as far as the terms do.

use grundy_core::Limits;
use grundy_core::threads::prelude::*;

use super::sample::{Bits, ROWS, Sample, vectorised};
use super::terms::{Terms, combine};
use crate::formula::{Binary, Expr, Relation, Target};

/// Pairs are first compared on this many rows, which lie side by side in memory.
const HEAD: usize = 16;
/// As masks of those rows, which are wins and losses in turn.
const WINS: u32 = 0x5555;
const LOSSES: u32 = !WINS & 0xffff;
/// How many formulas are kept, in case the cheapest fails beyond the sample.
const KEPT: usize = 4;

/// The cheapest few that are right on all the sample, having tried about `budget` pairs.
pub fn joins(sample: &Sample, terms: &Terms, budget: usize, limits: &Limits) -> Vec<Expr> {
    let whole: Vec<usize> = (0..terms.all.len()).filter(|&i| terms.all[i].known == Bits::FULL).collect();
    let mut found = match sample.problem.target {
        Target::Winner => comparisons(sample, terms, &whole, budget, limits),
        Target::Outcome => Vec::new(),
        Target::Grundy | Target::Score => {
            // A pair is tried here with several operations, one row at a time.
            [inverses(sample, terms, &whole), scans(sample, terms, &whole, budget / 4, limits)].concat()
        }
    };
    found.sort_by_cached_key(Expr::cost);
    found.truncate(KEPT);
    found
}

/// Each place a below `count`, with the end of the places after it that it is paired with. Cheaper terms
/// get more partners.
fn partners(count: usize, budget: usize, limits: &Limits) -> impl ParallelIterator<Item = (usize, usize)> {
    // The partners are a harmonic series, whose sum is a few times its first term.
    let first = budget / 4;
    let places = (0..count.min(first.isqrt())).into_par_iter();
    places.filter(|_| limits.check().is_ok()).map(move |a| (a, (first / (a + 1)).min(count)))
}

/// Operations that can be undone tell what the other term must be.
fn inverses(sample: &Sample, terms: &Terms, whole: &[usize]) -> Vec<Expr> {
    let joined = |&a: &usize| {
        let undone = [(Binary::Sub, Binary::Add), (Binary::Add, Binary::Sub), (Binary::Xor, Binary::Xor)];
        undone.into_iter().find_map(|(undo, op)| {
            let b = terms.find(&vectorised(
                #[inline(always)]
                || combine(undo, &sample.values, &terms.all[a].column),
            ))?;
            Some((terms.all[a].cost + terms.all[b].cost, b, op, a))
        })
    };
    let mut found: Vec<_> = whole.par_iter().filter_map(joined).collect();
    found.sort_by_key(|&(cost, ..)| cost);
    found.into_iter().take(KEPT).map(|(_, b, op, a)| terms.expr(b).binary(op, terms.expr(a))).collect()
}

fn scans(sample: &Sample, terms: &Terms, whole: &[usize], budget: usize, limits: &Limits) -> Vec<Expr> {
    use Binary::*;
    // Few pairs hit the largest value by chance.
    let telling = (0..ROWS).max_by_key(|&i| sample.values[i].unsigned_abs()).unwrap_or(0);
    let wanted = i64::from(sample.values[telling]);
    let heads: Vec<i64> = whole.iter().map(|&i| terms.all[i].column[telling].into()).collect();
    let fits = |op: Binary, a: usize, b: usize| {
        let (first, second) = (&terms.all[whole[a]].column, &terms.all[whole[b]].column);
        (0..ROWS).all(|i| op.apply(first[i].into(), second[i].into()) == Some(sample.rows[i].value))
    };
    let scan = |(a, end)| {
        (a + 1..end).find_map(|b| {
            let (small, large) = if heads[a] < heads[b] { (a, b) } else { (b, a) };
            let (x, y) = (heads[small], heads[large]);
            let tries = [
                (Div, large, small, (0..x).contains(&(y - wanted * x))),
                (
                    Mod,
                    large,
                    small,
                    (0..x).contains(&wanted) && ((y - wanted) as u32).is_multiple_of(x as u32),
                ),
                (Mul, a, b, x * y == wanted),
                (Min, a, b, x == wanted),
                (Max, a, b, y == wanted),
                (Distance, a, b, y - x == wanted),
            ];
            let (op, a, b, _) = tries.into_iter().find(|&(op, a, b, hits)| hits && fits(op, a, b))?;
            Some(terms.expr(whole[a]).binary(op, terms.expr(whole[b])))
        })
    };
    partners(whole.len(), budget, limits).filter_map(scan).collect()
}

/// Comparisons of two terms, and the parity of their sum, of the lesser and of the greater.
fn comparisons(sample: &Sample, terms: &Terms, whole: &[usize], budget: usize, limits: &Limits) -> Vec<Expr> {
    use Relation::*;
    // Wins and losses in turn, however rare either is.
    let with = |wins: bool| (0..ROWS).filter(move |&i| (sample.values[i] != 0) == wins).cycle();
    let rows: Vec<_> = with(true).zip(with(false)).flat_map(<[usize; 2]>::from).take(HEAD).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    let heads: Vec<[i32; HEAD]> =
        whole.iter().map(|&term| std::array::from_fn(|i| terms.all[term].column[rows[i]])).collect();
    let wins = Bits::of(|i| sample.values[i] != 0);
    let fit = |a: usize, b: usize| {
        let (first, second) = (&terms.all[whole[a]], &terms.all[whole[b]]);
        let (x, y) = (|| terms.expr(whole[a]), || terms.expr(whole[b]));
        let fits =
            |relation: &Relation| Bits::of(|i| relation.holds(first.column[i], second.column[i])) == wins;
        let parity = |op| {
            let column = combine(op, &first.column, &second.column);
            let odd = Bits::of(|i| column[i] & 1 == 1);
            (odd == wins || odd == !wins)
                .then(|| x().binary(op, y()).binary(Binary::Mod, 2).compare(Eq, i64::from(odd == wins)))
        };
        let relation = [Eq, Ne, Lt, Le, Gt, Ge]
            .into_iter()
            .find(fits)
            .filter(|_| [first, second].iter().all(|term| !term.is_flag() && !term.is_constant()));
        let compared = relation.map(|relation| x().compare(relation, y()));
        compared.or_else(|| [Binary::Add, Binary::Min, Binary::Max].into_iter().find_map(parity))
    };
    let odd: Vec<u32> = heads.iter().map(|head| (0..HEAD).map(|i| (head[i] as u32 & 1) << i).sum()).collect();
    let scan = |(a, end): (usize, usize)| {
        vectorised(
            #[inline(always)]
            || {
                for b in a + 1..end {
                    let (mut less, mut equal) = (0u32, 0u32);
                    for (i, (x, y)) in heads[a].iter().zip(&heads[b]).enumerate() {
                        less |= u32::from(x < y) << i;
                        equal |= u32::from(x == y) << i;
                    }
                    let (sum_odd, min_odd) = (odd[a] ^ odd[b], odd[a] & less | odd[b] & !less);
                    let masks = [less, equal, less | equal, sum_odd, min_odd, min_odd ^ sum_odd];
                    let alternates =
                        masks.iter().fold(false, |any, mask| any | matches!(*mask, WINS | LOSSES));
                    if alternates && let Some(found) = fit(a, b) {
                        return Some(found);
                    }
                }
                None
            },
        )
    };
    partners(whole.len(), budget, limits).filter_map(scan).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::{Data, Type, Variable};
    use crate::search::features::Features;
    use crate::search::{Problem, Row};

    #[test]
    fn no_pair_is_tried_past_a_limit() {
        for target in [Target::Winner, Target::Grundy] {
            let value = |a: i64, b: i64| if target == Target::Winner { (a < b).into() } else { a * b };
            let variables = ["a", "b"].map(|name| Variable { name: name.into(), kind: Type::Int }).into();
            let row = |i: i64| Row {
                arguments: vec![Data::Int(i / 20), Data::Int(i % 20)],
                value: value(i / 20, i % 20),
            };
            let problem = Problem::new(variables, target, (0..400).map(row).collect(), Limits::default());
            let (sample, limits) = (Sample::of(&problem, &[]), Limits::default());
            let terms = Terms::of(&Features::of(&sample, 0, &limits).scalars, 0, &limits);
            assert_ne!(joins(&sample, &terms, 10_000, &limits), []);
            limits.interrupt();
            assert_eq!(joins(&sample, &terms, 10_000, &limits), []);
        }
    }
}
