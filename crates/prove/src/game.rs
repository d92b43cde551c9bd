//! A rule file's functions, run on unknowns.

use std::rc::Rc;

use grundy_core::{Kind, Limits, Outcome, Side, Value};
use grundy_interpreter::Object;
use grundy_interpreter::ir::{FunctionId, Program};
use grundy_logic::{Budget, Failure, Search, Solver, Term, Var};
use grundy_normal::{Positions, normalise};
use grundy_rules::Rules;
use grundy_symbolic::{Case, Class, Executor, Fault, Known, Record, Seq, Sym};

use crate::domain::Domain;
use crate::{Result, beyond};

/// A game with the solver that decides formulas about it.
pub struct Game<'a> {
    pub rules: &'a mut Rules,
    pub kind: Kind,
    pub solver: Solver,
    pub limits: Limits,
    pub domain: Domain,
    /// Values at which obligations have failed.
    pub witnesses: Vec<Value>,
    is_misere: bool,
    /// The normal forms of Left's moves and of Right's.
    normal: (Rc<Program>, Vec<Option<FunctionId>>),
}

/// A value that a function gives, and the ways in which it may fail instead.
pub struct Run<T> {
    pub value: T,
    pub faults: Vec<Fault>,
}

/// A move, for all values of `variables` that pass `guard`.
#[derive(Clone)]
pub struct Step {
    pub variables: Vec<Var>,
    pub guard: Term,
    pub gain: Term,
    pub to: Goal,
}

/// Where a move leads.
#[derive(Clone)]
pub enum Goal {
    /// To the sum of these parts, from which the other player moves.
    Turn(Seq),
    Again(Seq),
    /// To the end, with an outcome of this sign for the mover.
    End(Term),
}

impl Goal {
    pub fn parts(&self) -> Option<&Seq> {
        match self {
            Self::Turn(parts) | Self::Again(parts) => Some(parts),
            Self::End(_) => None,
        }
    }
}

impl Step {
    /// That some move of this kind has `property`.
    pub fn some(&self, property: &Term) -> Term {
        Term::exists_among_items(&self.variables, &self.guard.and(property))
    }
}

/// That none of `steps` can be made.
pub fn is_stuck(steps: &[Step]) -> Term {
    Term::any(steps.iter().map(|step| step.some(&true.into()))).not()
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a mut Rules, is_misere: bool) -> Self {
        use grundy_core::Study;
        let (kind, limits) = (rules.kind(), rules.limits());
        let hooks = [Side::Left, Side::Right].map(|side| rules.file().hook(side));
        let normal = normalise(rules.file().vm(), &hooks, Positions::FROZEN);
        let are_plain = hooks.iter().all(|hook| matches!(hook, Object::Function(own) if !own.captures()));
        let twins = if are_plain { normal.hooks } else { vec![None, None] };
        let solver = Solver::new(Budget { limits: limits.clone(), ..Budget::default() });
        Self {
            rules,
            kind,
            solver,
            limits,
            domain: Domain::default(),
            witnesses: Vec::new(),
            is_misere,
            normal: (normal.program.into(), twins),
        }
    }

    /// Does `work` under other limits.
    pub fn under<T>(&mut self, limits: Limits, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.set_limits(limits);
        let done = work(self);
        self.set_limits(outer);
        done
    }

    /// Replaces the limits, and gives the old ones.
    pub fn set_limits(&mut self, limits: Limits) -> Limits {
        grundy_core::Study::set_limits(self.rules, limits.clone());
        self.solver.set_budget(Budget { limits: limits.clone(), ..Budget::default() });
        std::mem::replace(&mut self.limits, limits)
    }

    /// Whether `formula` is shown never to hold.
    pub fn excludes(&mut self, formula: &Term) -> Result<bool> {
        Ok(self.solver.search(formula)? == Search::Never)
    }

    /// The players whose moves differ.
    pub fn sides(&self) -> Vec<Side> {
        if self.kind.partizan { vec![Side::Left, Side::Right] } else { vec![Side::Left] }
    }

    pub fn input_arity(&mut self) -> usize {
        self.rules.file().parameters().len()
    }

    pub fn position_arity(&mut self) -> usize {
        self.rules.file().position_parameters().len()
    }

    /// Runs `work` on arguments of which this is `known`.
    pub fn run<T>(&mut self, known: &Known, work: impl FnOnce(&mut Executor) -> Result<T>) -> Result<Run<T>> {
        if self.rules.file().thaws_arguments() {
            return beyond("a proof cannot follow a position that is used as a list or a record");
        }
        let mut executor = Executor::new(self.rules.file().vm(), known.clone());
        let value = work(&mut executor)?;
        Ok(Run { value, faults: executor.faults().to_vec() })
    }

    /// The function with this name, which the file must have. Its cache changes nothing.
    pub fn function(&mut self, name: &str) -> Object {
        uncached(self.rules.file().vm().global_named(name).expect("the file has it"))
    }

    /// The moves of `side`. They come from the normal form, which may lack the faults of the rules as written.
    pub fn steps(&mut self, position: &Sym, side: Side, known: &Known) -> Result<Run<Vec<Step>>> {
        let (hook, arguments) =
            (self.rules.file().hook(side), arguments(position, self.position_arity(), known)?);
        let Run { value: mut cases, mut faults } =
            self.run(known, |executor| executor.items(&hook, None, arguments.clone()))?;
        if let (program, Some(twin)) = (self.normal.0.clone(), self.normal.1[side as usize]) {
            match self.run(known, |executor| executor.items(&hook, Some((&program, twin)), arguments)) {
                Ok(normal) => {
                    cases = normal.value;
                    faults.extend(normal.faults);
                }
                Err(Failure::Beyond { .. }) => {}
                Err(stopped) => return Err(stopped),
            }
        }
        let mut steps = Vec::new();
        cases.into_iter().try_for_each(|case| self.add_steps(case, 0.into(), &mut steps))?;
        Ok(Run { value: steps, faults })
    }

    fn add_steps(&self, case: Case, gain: Term, steps: &mut Vec<Step>) -> Result<()> {
        let field =
            |fields: &Seq, place: usize| fields.fixed().expect("a record has its fields").swap_remove(place);
        let to = match &case.value {
            Sym::Record(record @ (Record::Gain | Record::Named), fields) => {
                let gain = if *record == Record::Gain { &gain + field(fields, 0).number()? } else { gain };
                let inner = Case { value: field(fields, 1), ..case }.split();
                return inner.into_iter().try_for_each(|case| self.add_steps(case, gain.clone(), steps));
            }
            Sym::Record(Record::Again, fields) => Goal::Again(parts(&field(fields, 0))?),
            Sym::Outcome(_) if self.kind.scoring => {
                return beyond("a move ends a scoring game with an outcome");
            }
            Sym::Outcome(sign) => Goal::End(sign.clone()),
            position => Goal::Turn(parts(position)?),
        };
        steps.push(Step { variables: case.variables, guard: case.guard, gain, to });
        Ok(())
    }

    /// The score, or the sign of the outcome, of a player who has no move.
    pub fn ending(&mut self, position: &Sym, known: &Known) -> Result<Run<Term>> {
        let constant = |value: i64| Ok(Run { value: value.into(), faults: Vec::new() });
        let Some(hook) = self.rules.file().ending_hook().filter(|_| !self.is_misere) else {
            return constant(if self.kind.scoring { 0 } else { Outcome::win_if(self.is_misere) as i64 - 1 });
        };
        let takes_nothing = |program: &Program| matches!(&hook, Object::Function(own) if program.functions[own.id()].parameters.is_empty());
        let arity = self.position_arity();
        let arguments =
            if takes_nothing(&self.normal.0) { Vec::new() } else { arguments(position, arity, known)? };
        let is_scoring = self.kind.scoring;
        self.run(known, |executor| match executor.value(&hook, arguments)? {
            Sym::Outcome(sign) if !is_scoring => Ok(sign),
            Sym::Number(points, _) if is_scoring => Ok(points),
            _ => beyond("`result` or `score` may give a value of the wrong type"),
        })
    }

    /// The parts of the first position.
    pub fn start(&mut self, input: &Sym, known: &Known) -> Result<Run<Seq>> {
        if !self.rules.file().has_start() {
            return Ok(Run { value: parts(input)?, faults: Vec::new() });
        }
        let (start, arguments) = (self.function("start"), arguments(input, self.input_arity(), known)?);
        self.run(known, |executor| parts(&executor.value(&start, arguments)?))
    }

    /// What the claim says, and the last integer that it compares with 0.
    pub fn claim(&mut self, input: &Sym, known: &Known) -> Result<Run<(Sym, Option<Term>)>> {
        let (claim, arguments) = (self.function("claim"), arguments(input, self.input_arity(), known)?);
        self.run(known, |executor| match executor.value(&claim, arguments)? {
            said @ (Sym::Number(_, Class::Int | Class::Bool) | Sym::Outcome(_)) => {
                Ok((said, executor.tested().last().cloned()))
            }
            _ => beyond("`claim` does not give values of one type"),
        })
    }
}

pub fn uncached(function: Object) -> Object {
    if let Object::Cached(cached) = &function { cached.function.clone() } else { function }
}

/// The arguments that one value stands for, to a function of `arity` parameters.
pub fn arguments(value: &Sym, arity: usize, known: &Known) -> Result<Vec<Sym>> {
    if arity == 1 {
        return Ok(vec![value.clone()]);
    }
    let items = value.seq()?.listed(known)?.fixed().filter(|items| items.len() == arity);
    items.map_or_else(|| beyond("a position or an input does not have one value for each parameter"), Ok)
}

/// The parts of a position or a sum.
fn parts(position: &Sym) -> Result<Seq> {
    let Sym::Record(Record::Sum, items) = position else {
        return Ok(Sym::tuple([position.clone()]).seq()?.clone());
    };
    items.flat_map(&Known::default(), &mut |item| parts(item))
}
