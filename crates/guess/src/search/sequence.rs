//! Functions of one integer: periods, and exceptions among the first few values.

use std::collections::BTreeMap;

use grundy_heaps::Period;

use super::problem::{Problem, classes};
use crate::formula::{Binary, Expr, Relation, Target};

/// Longer tables and lists than these are no formulas to read.
const LONGEST_PERIOD: usize = 160;
const MOST_EXCEPTIONS: usize = 48;
/// A period is believed once the values have gone round it this often, and are this many.
const LEAST_LAPS: f64 = 2.5;
const LEAST_VALUES: usize = 8;
/// Exceptions that go on past this argument and so many periods more are no preperiod, but a sparse
/// pattern that was not understood.
const PREPERIOD: i64 = 100;
const PREPERIOD_LAPS: i64 = 16;
/// Nearly every game has exceptions up to here, so they need no further evidence.
const TINY: i64 = 4;
/// Later ones must be followed by values without any, up to this many times the last.
const LEAST_CLEARANCE: f64 = 2.5;
/// They may come at growing intervals, such as the powers of 4: the next is passed by this factor.
const OVERSHOOT: f64 = 1.5;

/// The values in order of their argument.
fn ordered(problem: &Problem) -> BTreeMap<i64, i64> {
    problem.rows.iter().map(|row| (row.int(0), row.value)).collect()
}

/// The first argument of the longest run of consecutive ones, and the run's values.
pub fn longest_run(problem: &Problem) -> (i64, Vec<i64>) {
    let rows: Vec<_> = ordered(problem).into_iter().collect();
    let run = rows.chunk_by(|a, b| a.0 + 1 == b.0).max_by_key(|run| run.len()).unwrap_or_default();
    (run.first().map_or(0, |row| row.0), run.iter().map(|row| row.1).collect())
}

/// A formula for a sequence that ends up repeating, perhaps raised by the same amount each time round.
pub fn periodic(problem: &Problem) -> Option<Expr> {
    let (first, values) = longest_run(problem);
    let rises: Vec<i64> = values.windows(2).map(|two| two[1].wrapping_sub(two[0])).collect();
    let Period { period, preperiod } =
        Period::observe(&rises).filter(|seen| seen.period <= LONGEST_PERIOD)?;
    if rises.len() < LEAST_VALUES.max(preperiod + (period as f64 * LEAST_LAPS) as usize) {
        return None;
    }
    let rise = values[preperiod + period].checked_sub(values[preperiod])?;
    let mut table = vec![0; period];
    let modulus = period as i64;
    for (n, value) in (first..).zip(values).skip(preperiod).take(period) {
        table[n.rem_euclid(modulus) as usize] =
            value.checked_sub(n.div_euclid(modulus).checked_mul(rise)?)?;
    }
    let n = problem.variables[0].expr();
    let body = match rise {
        0 => tabulated(problem.target, n.binary(Binary::Mod, modulus), &table),
        _ if matches!(problem.target, Target::Winner | Target::Outcome) => return None,
        _ => {
            let laps = n.clone().binary(Binary::Div, modulus).binary(Binary::Mul, rise);
            laps.binary(Binary::Add, tabulated(problem.target, n.binary(Binary::Mod, modulus), &table))
        }
    };
    with_exceptions(problem, body, PREPERIOD + PREPERIOD_LAPS * modulus)
}

/// A formula for the sequence from 0 that starts with the problem's values, and has this `period`.
pub fn repeating(problem: &Problem, period: Period) -> Option<Expr> {
    let (n, values) = (problem.variables[0].expr(), ordered(problem));
    let late = |residue: usize| period.reduce((residue + period.preperiod * period.period) as u64) as i64;
    let table: Vec<_> =
        (0..period.period).map(|residue| values.get(&late(residue)).copied()).collect::<Option<_>>()?;
    let mut exceptions = values.clone();
    exceptions.retain(|&n, value| table[n as usize % table.len()] != *value);
    let body = tabulated(problem.target, n.binary(Binary::Mod, table.len() as i64), &table);
    (table.len() <= LONGEST_PERIOD && exceptions.len() <= MOST_EXCEPTIONS)
        .then(|| prefixed(problem, &values, &exceptions, body))
}

/// The entry of `table` at `index`.
pub fn tabulated(target: Target, index: Expr, table: &[i64]) -> Expr {
    let classes: Vec<_> = classes(table.iter().copied()).into_iter().collect();
    match &classes[..] {
        [(only, _)] => target.constant(*only),
        [a, b] if target == Target::Winner => {
            let (rare, common) = if a.1.len() <= b.1.len() { (a, b) } else { (b, a) };
            let places: Vec<_> = rare.1.iter().map(|&place| place as i64).collect();
            index.among(&places).choose(target.constant(rare.0), target.constant(common.0))
        }
        _ if target != Target::Outcome && table.iter().copied().eq(0..table.len() as i64) => index,
        _ => index.look_up(table.iter().map(|&value| target.constant(value)).collect()),
    }
}

/// `body` with cases in front for the arguments that it gets wrong, if those are few, at most `largest`,
/// and followed by a long stretch without any.
pub fn with_exceptions(problem: &Problem, body: Expr, largest: i64) -> Option<Expr> {
    let values = ordered(problem);
    let mut exceptions = BTreeMap::new();
    let mut mended = body.clone();
    // In a recursion, one exception causes misses further on that its case will cure.
    let mut rows: Vec<_> = problem.rows.iter().collect();
    rows.sort_by_key(|row| row.int(0));
    for row in rows {
        if problem.evaluate(&mended, row) != Some(row.value) {
            exceptions.insert(row.int(0), row.value);
            if row.int(0) > largest || exceptions.len() > MOST_EXCEPTIONS {
                return None;
            }
            mended = prefixed(problem, &values, &exceptions, body.clone());
        }
    }
    let mut latest = exceptions.keys().rev().copied();
    let last = latest.next().unwrap_or(0);
    let interval = last as f64 / latest.next().unwrap_or(0).max(TINY) as f64;
    let needed = last as f64 * LEAST_CLEARANCE.max(OVERSHOOT * interval);
    let (first, run) = longest_run(problem);
    (last <= TINY || needed <= first as f64 + run.len() as f64).then_some(mended)
}

fn prefixed(
    problem: &Problem,
    values: &BTreeMap<i64, i64>,
    exceptions: &BTreeMap<i64, i64>,
    body: Expr,
) -> Expr {
    let (n, target) = (problem.variables[0].expr(), problem.target);
    let arguments: Vec<_> = exceptions.keys().copied().collect();
    let by_value = classes(exceptions.values().copied()).into_iter().rfold(
        body.clone(),
        |otherwise, (value, places)| {
            let among: Vec<_> = places.into_iter().map(|place| arguments[place]).collect();
            let last = among[among.len() - 1];
            let test = if among.len() > 1 && values.range(..=last).all(|(_, &other)| other == value) {
                n.clone().compare(Relation::Le, last)
            } else {
                n.clone().among(&among)
            };
            test.choose(target.constant(value), otherwise)
        },
    );
    let end = arguments.last().map_or(0, |last| last.saturating_add(1));
    if !(3..=LONGEST_PERIOD as i64).contains(&end) || arguments[0] < 0 || target == Target::Winner {
        return by_value;
    }
    let table = (0..end).map(|n| target.constant(values.get(&n).copied().unwrap_or(0))).collect();
    let by_table = n.clone().compare(Relation::Lt, end).choose(n.look_up(table), body);
    if by_table.cost() < by_value.cost() && values.keys().all(|&n| n >= 0) { by_table } else { by_value }
}
