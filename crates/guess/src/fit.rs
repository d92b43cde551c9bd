//! Fitting on the smaller inputs of a table, and testing on the rest.

use grundy_core::{Error, Limits, Outcome, Result, Stop, Value};
use grundy_heaps::Period;

use crate::formula::{Data, Expr, Name, Type, Variable, is_reserved, read_arguments};
use crate::search::{Problem, Row, Search, Stage, classes, entropy, repeating};
use crate::{Entry, Exception, Formula, Guess, Status, Table, Target, with_reserve};

/// A formula that was refuted this often has no true neighbour.
const MOST_REFUTATIONS: usize = 10;
/// A longer formula with exceptions is a patchwork, and no hint.
const DEAREST_PARTIAL: u32 = 40;
/// A formula with exceptions is a hint only if it misses one in this many of the uncommon values at most.
const UNCOMMON_PER_MISS: usize = 50;
/// A test needs this many unseen rows, and one in so many of all: refutations use them up.
const LEAST_UNSEEN: usize = 10;
const ROWS_PER_UNSEEN: usize = 20;
/// Each unseen row is a little evidence, besides its entropy, which is none where all rows are alike.
const BITS_PER_UNSEEN: f64 = 0.25;
/// The evidence that a formula needs, for each unit of its cost: a longer one has more ways to be wrong.
const BITS_PER_COST: f64 = 0.5;

impl Guess {
    /// Searches for a formula for the values in `table`, and failing that for the winners.
    pub fn fit(table: &Table, limits: &Limits) -> Result<Self> {
        if table.entries.is_empty() {
            return Err(Error::Rules("there are no inputs to find a formula for".into()));
        }
        let Some(variables) = variables(table) else {
            let kinds = "integers, strings, and tuples of integers, of strings or of tuples";
            return Ok(Self { notes: vec![format!("Formulas take only {kinds}.")], ..Self::default() });
        };
        let mut fits: Vec<_> =
            targets(table).map(|target| Fit::new(table, &variables, target, limits)).collect();
        for stage in Stage::ALL {
            for fit in &mut fits {
                fit.refine(stage);
                if fit.is_tested() {
                    break;
                }
            }
            if fits[0].is_tested() {
                break;
            }
        }
        if limits.check() == Err(Stop::Interrupted) {
            return Err(Stop::Interrupted.into());
        }
        fits.iter_mut().for_each(Fit::settle);
        let findings = fits.iter().map(Fit::findings).find(|findings| !findings.is_empty());
        // Of equals, the last is the maximum, and the first target is the most informative.
        let best = fits.into_iter().rev().map(|fit| fit.best).max_by_key(|guess| guess.status);
        let mut best = best.unwrap_or_default();
        best.notes.extend(findings.into_iter().flatten());
        if best.formula.is_none() {
            best.fitted = table.entries.len();
        }
        Ok(best)
    }

    /// The formula for a heap game whose Grundy values start with `values` and are known to keep their
    /// `period` for ever, unless it is too long to print.
    pub fn periodic(parameter: &str, values: &[i64], period: Period) -> Option<Self> {
        let variables = vec![Variable { name: safe_name(&[parameter.into()], 0), kind: Type::Int }];
        let rows =
            (0..).zip(values).map(|(n, &value)| Row { arguments: vec![Data::Int(n)], value }).collect();
        let problem = Problem::new(variables, Target::Grundy, rows, Limits::default());
        let function = problem.function(repeating(&problem, period)?);
        let formula = Formula { target: Target::Grundy, function, sets: vec![false], taken: Vec::new() };
        Some(Self { status: Status::Proved, formula: Some(formula), fitted: values.len(), ..Self::default() })
    }
}

/// The name at `place`, changed if need be so that it hides nothing.
fn safe_name(names: &[String], place: usize) -> Name {
    let mut name = names[place].clone();
    while is_reserved(&name) || names.iter().enumerate().any(|(i, other)| i != place && *other == name) {
        name.push('_');
    }
    name.into()
}

/// The parameters, with types that fit the smaller inputs.
fn variables(table: &Table) -> Option<Vec<Variable>> {
    let arity = table.parameters.len();
    let front = &table.entries[..table.entries.len().div_ceil(2)];
    let variable = |i: usize| {
        let kind = Type::of(front.iter().filter_map(|entry| entry.input.arguments(arity).get(i)))?;
        Some(Variable { name: safe_name(&table.parameters, i), kind })
    };
    (0..arity).map(variable).collect()
}

/// What to look for, the most informative first.
fn targets(table: &Table) -> impl Iterator<Item = Target> {
    let valued = table.entries.iter().all(|entry| entry.value.is_some());
    let draws = table.entries.iter().any(|entry| entry.outcome == Outcome::Draw);
    let value = valued.then_some(if table.scoring { Target::Score } else { Target::Grundy });
    value.into_iter().chain([if draws { Target::Outcome } else { Target::Winner }])
}

/// The search for one target's formula, guided by counterexamples.
struct Fit<'a> {
    entries: Vec<&'a Entry>,
    /// A row for each entry.
    whole: Problem,
    /// The search knows this many of them.
    fitted: usize,
    search: Search,
    refutations: usize,
    best: Guess,
}

impl<'a> Fit<'a> {
    fn new(table: &'a Table, variables: &[Variable], target: Target, limits: &Limits) -> Self {
        let row = |entry: &'a Entry| {
            let arguments = read_arguments(variables, &entry.input)?;
            let value = match target {
                Target::Winner => (entry.outcome == Outcome::Win).into(),
                Target::Outcome => entry.outcome as i64 - 1,
                Target::Grundy | Target::Score => entry.value?,
            };
            Some((entry, Row { arguments, value }))
        };
        let (entries, rows): (Vec<_>, Vec<_>) = table.entries.iter().filter_map(row).unzip();
        let whole = Problem::new(variables.to_vec(), target, rows, limits.clone());
        let fitted = entries.len().div_ceil(2);
        // What the search finds at the last moment must still be tested.
        let known = Problem { limits: with_reserve(limits), ..whole.restrict(whole.rows[..fitted].to_vec()) };
        Self { entries, whole, fitted, search: Search::new(known), refutations: 0, best: Guess::default() }
    }

    fn is_tested(&self) -> bool {
        self.best.status == Status::Tested
    }

    /// Searches as far as `stage`. The first unseen row that refutes a formula joins the fitted ones, with
    /// those before it; the later ones have still played no part.
    fn refine(&mut self, stage: Stage) {
        while !self.is_tested() && self.refutations < MOST_REFUTATIONS {
            let Some(body) = self.search.run(stage) else { return };
            let Some(misses) = self.test(body) else { return };
            let Some(&first) = misses.iter().find(|&&miss| miss >= self.fitted) else { return };
            self.search.extend(&self.whole.rows[self.fitted..=first]);
            self.fitted = first + 1;
            self.refutations += 1;
        }
    }

    /// With no formula that is right, a near miss is still of use.
    fn settle(&mut self) {
        if !self.is_tested()
            && let Some(body) = self.search.nearest()
        {
            self.test(body.clone());
        }
    }

    /// Holds `body` against every row, and keeps it if it is the best so far. Gives the places of its misses,
    /// unless a limit cut the test short.
    fn test(&mut self, body: Expr) -> Option<Vec<usize>> {
        let misses: Vec<_> = self.whole.misses(&body).collect();
        let is_better = self.best.formula.is_none() || misses.len() <= self.best.exceptions.len();
        let is_hint = body.cost() <= DEAREST_PARTIAL && self.is_near(&misses);
        let guess = (is_better && (misses.is_empty() || is_hint)).then(|| self.verdict(body, &misses));
        self.whole.limits.check().ok()?;
        if let Some(guess) = guess {
            self.best = guess;
        }
        Some(misses)
    }

    /// Whether the unseen rows are enough to vouch for a formula of this `cost`.
    fn vouches_for(&self, cost: u32) -> bool {
        let unseen = &self.whole.rows[self.fitted..];
        let evidence = entropy(unseen.iter().map(|row| row.value)) + unseen.len() as f64 * BITS_PER_UNSEEN;
        unseen.len() >= LEAST_UNSEEN.max(self.entries.len() / ROWS_PER_UNSEEN)
            && evidence >= f64::from(cost) * BITS_PER_COST
    }

    fn verdict(&self, body: Expr, misses: &[usize]) -> Guess {
        let (mut status, mut notes) = (Status::Partial, Vec::new());
        if misses.is_empty() && self.vouches_for(body.cost()) {
            match self.whole.unrepeated_modulus(&body) {
                Some(modulus) => {
                    notes.push(format!("The inputs do not go twice round its modulus {modulus}."))
                }
                None => status = Status::Tested,
            }
        }
        let exception = |&i: &usize| Exception {
            input: self.entries[i].input.clone(),
            truth: self.whole.rows[i].value,
            probe: self.entries[i].probe,
        };
        let right = (self.fitted..self.entries.len()).filter(|i| misses.binary_search(i).is_err());
        let sets = self.entries[0]
            .input
            .arguments(self.whole.variables.len())
            .iter()
            .map(|value| matches!(value, Value::Set(_)));
        Guess {
            status,
            formula: Some(Formula {
                target: self.whole.target,
                function: self.whole.function(body),
                sets: sets.collect(),
                taken: Vec::new(),
            }),
            fitted: self.fitted,
            unseen: right.clone().count(),
            largest: right.max_by_key(|&i| self.whole.rows[i].size()).map(|i| self.entries[i].input.clone()),
            exceptions: misses.iter().map(exception).collect(),
            notes,
        }
    }

    /// Whether the misses on listed inputs are few beside those of always giving the commonest value.
    fn is_near(&self, misses: &[usize]) -> bool {
        let listed = self.entries.iter().zip(&self.whole.rows).filter(|(entry, _)| !entry.probe);
        let classes = classes(listed.map(|(_, row)| row.value));
        let counts = classes.values().map(Vec::len);
        let uncommon = counts.clone().sum::<usize>() - counts.max().unwrap_or(0);
        misses.iter().filter(|&&i| !self.entries[i].probe).count() * UNCOMMON_PER_MISS <= uncommon
    }

    fn findings(&self) -> Vec<String> {
        self.search
            .findings()
            .into_iter()
            .map(|finding| format!("The {} is {finding}.", self.whole.target.name()))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::Binary;

    #[test]
    fn a_modulus_that_does_not_come_round_twice_is_not_tested() {
        let status = |count: i64| {
            let entry = |i: i64| {
                let (a, b) = (i / count, i % count);
                Entry {
                    input: Value::tuple([a, b]),
                    outcome: Outcome::of_score(b % 5),
                    value: Some(b % 5),
                    probe: false,
                }
            };
            let parameters = vec!["a".into(), "b".into()];
            let table = Table { parameters, scoring: true, entries: (0..400).map(entry).collect() };
            let variables = variables(&table).unwrap();
            let mut fit = Fit::new(&table, &variables, Target::Score, &Limits::default());
            assert_eq!(fit.test(variables[1].expr().binary(Binary::Mod, 5)), Some(Vec::new()));
            fit.best.status
        };
        assert_eq!([status(9), status(10)], [Status::Partial, Status::Tested]);
    }
}
