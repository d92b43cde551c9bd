//! Fitting on the smaller inputs of a table, and testing on the rest.

use grundy_core::{Error, Limits, Outcome, Result, Stop, Value};
use grundy_heaps::Period;

use crate::formula::{Data, Expr, Name, Type, Variable, is_reserved, read_arguments};
use crate::search::{EFFORTS, Problem, Row, Search, classes, entropy, repeating};
use crate::{Entry, Exception, Formula, Guess, Status, Table, Target};

/// A formula that was refuted this often has no true neighbour.
const MOST_REFUTATIONS: usize = 10;
/// A longer formula with exceptions is a patchwork, and no hint.
const DEAREST_PARTIAL: u32 = 40;
const LEAST_UNSEEN: usize = 10;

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
        let mut hunts: Vec<_> = targets(table).map(|target| Hunt::new(table, &variables, target)).collect();
        for level in 0..EFFORTS.len() {
            for hunt in &mut hunts {
                hunt.run(level, limits);
                if hunt.best.status == Status::Tested {
                    break;
                }
            }
            if hunts[0].best.status == Status::Tested {
                break;
            }
        }
        if limits.check() == Err(Stop::Interrupted) {
            return Err(Stop::Interrupted.into());
        }
        hunts.iter_mut().for_each(Hunt::settle);
        let mut notes = hunts[0].notes();
        if notes.is_empty() {
            notes = hunts[1..].iter().flat_map(Hunt::notes).collect();
        }
        let best = hunts
            .into_iter()
            .rev()
            .map(|hunt| hunt.best)
            .max_by_key(|guess| guess.status)
            .unwrap_or_default();
        let fitted = if best.formula.is_some() { best.fitted } else { table.entries.len() };
        Ok(Self { notes, fitted, ..best })
    }

    /// The formula for a heap game whose Grundy values start with `values` and are known to keep their
    /// `period` for ever, unless it is too long to print.
    pub fn periodic(parameter: &str, values: &[i64], period: Period) -> Option<Self> {
        let variables = vec![Variable { name: safe_name(&[parameter.into()], 0), kind: Type::Int }];
        let rows =
            (0..).zip(values).map(|(n, &value)| Row { arguments: vec![Data::Int(n)], value }).collect();
        let problem = Problem { variables, target: Target::Grundy, rows, taken: Vec::new() };
        let function = problem.function(repeating(&problem, period)?);
        let formula =
            Some(Formula { target: Target::Grundy, function, sets: vec![false], taken: Vec::new() });
        Some(Self { status: Status::Proved, formula, fitted: values.len(), ..Self::default() })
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

/// The search for one target.
struct Hunt<'a> {
    entries: Vec<&'a Entry>,
    /// A row for each entry.
    whole: Problem,
    /// The search knows this many of them.
    fitted: usize,
    search: Search,
    refutations: usize,
    best: Guess,
}

impl<'a> Hunt<'a> {
    fn new(table: &'a Table, variables: &[Variable], target: Target) -> Self {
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
        let taken = variables.iter().map(|variable| variable.name.clone()).collect();
        let whole = Problem { variables: variables.to_vec(), target, rows, taken };
        let fitted = entries.len().div_ceil(2);
        let search = Search::new(whole.restrict(whole.rows[..fitted].to_vec()));
        Self { entries, whole, fitted, search, refutations: 0, best: Guess::default() }
    }

    /// Searches with the efforts up to `level`. The first unseen row that refutes a formula joins the
    /// fitted ones, with those before it; the later ones have still played no part.
    fn run(&mut self, level: usize, limits: &Limits) {
        while self.best.status != Status::Tested && self.refutations < MOST_REFUTATIONS {
            let Some(body) = self.search.run(level, limits) else { return };
            let misses: Vec<_> = self.whole.misses(&body).collect();
            self.consider(body, &misses);
            let Some(&first) = misses.iter().find(|&&miss| miss >= self.fitted) else { return };
            self.search.extend(&self.whole.rows[self.fitted..=first]);
            self.fitted = first + 1;
            self.refutations += 1;
        }
    }

    /// With no formula that is right, a near miss is still of use.
    fn settle(&mut self) {
        if let Some(body) = self.search.nearest().cloned().filter(|_| self.best.status != Status::Tested) {
            let misses: Vec<_> = self.whole.misses(&body).collect();
            self.consider(body, &misses);
        }
    }

    fn consider(&mut self, body: Expr, misses: &[usize]) {
        let unseen = &self.whole.rows[self.fitted..];
        // Each unseen row is a little evidence; one that the commonest value would get wrong is more.
        let evidence = entropy(unseen.iter().map(|row| row.value)) + unseen.len() as f64 / 4.0;
        let enough = unseen.len() >= LEAST_UNSEEN.max(self.entries.len() / 20)
            && evidence >= f64::from(body.cost()) / 2.0;
        let status = if misses.is_empty() && enough { Status::Tested } else { Status::Partial };
        let better = self.best.formula.is_none() || misses.len() <= self.best.exceptions.len();
        if !better || !self.is_near(misses) || (!misses.is_empty() && body.cost() > DEAREST_PARTIAL) {
            return;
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
        self.best = Guess {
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
            notes: Vec::new(),
        };
    }

    /// Whether the misses on listed inputs are few beside those of always giving the commonest value.
    fn is_near(&self, misses: &[usize]) -> bool {
        let listed = self.entries.iter().zip(&self.whole.rows).filter(|(entry, _)| !entry.probe);
        let classes = classes(listed.map(|(_, row)| row.value));
        let counts = classes.values().map(Vec::len);
        let uncommon = counts.clone().sum::<usize>() - counts.max().unwrap_or(0);
        misses.iter().filter(|&&i| !self.entries[i].probe).count() * 50 <= uncommon
    }

    fn notes(&self) -> Vec<String> {
        self.search
            .findings()
            .into_iter()
            .map(|finding| format!("The {} is {finding}.", self.whole.target.name()))
            .collect()
    }
}
