//! Winners that change only once as a variable grows. Where they change is a number, which says much
//! more than a truth does, and can be found by arithmetic.

use std::collections::BTreeMap;

use super::problem::{Problem, Row};
use super::reduction::{Basis, Reduction};
use crate::formula::{Relation, Target};

/// Fewer places of change would fit some formula by chance.
const LEAST_THRESHOLDS: usize = 24;

/// The problem of where the winner changes, for the first variable in which it changes once at most.
pub fn reduction(problem: &Problem) -> Option<Reduction> {
    if problem.target != Target::Winner || problem.variables.len() < 2 {
        return None;
    }
    problem.scalars().into_iter().find_map(|place| along(problem, place))
}

fn along(problem: &Problem, place: usize) -> Option<Reduction> {
    let mut lines = BTreeMap::<_, BTreeMap<i64, i64>>::new();
    for row in &problem.rows {
        let mut others = row.arguments.clone();
        others.remove(place);
        lines.entry(others).or_default().insert(row.int(place), row.value);
    }
    let (mut rows, mut above) = (Vec::new(), None);
    for (arguments, line) in lines {
        for ((&before, old), (&at, new)) in line.iter().zip(line.iter().skip(1)).filter(|(a, b)| a.1 != b.1) {
            if *above.get_or_insert(*new) == *old {
                return None;
            }
            rows.extend((before + 1 == at).then(|| Row { arguments: arguments.clone(), value: at }));
        }
    }
    let mut others = problem.variables.clone();
    let variable = others.remove(place).expr();
    let part = Problem { target: Target::Score, ..problem.derive(others, rows)? };
    let relation = if above? == 1 { Relation::Ge } else { Relation::Lt };
    let basis = Basis::Structure(format!("changed once at most, as {variable} grows"));
    (part.rows.len() >= LEAST_THRESHOLDS).then(|| {
        Reduction::new(vec![part], basis, move |found| {
            variable.clone().compare(relation, found[0].call_on_parameters())
        })
    })
}
