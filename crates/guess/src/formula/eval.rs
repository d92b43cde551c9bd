//! The value of an expression.

use foldhash::{HashMap, HashSet};
use grundy_core::Limits;

use super::number::prime_factors;
use super::{Binary, Data, Expr, Op, Variable, View};

/// Python allows 1000 frames.
const MAX_DEPTH: u32 = 250;
/// A formula that needs more calls than this is no faster than the search.
const MAX_CALLS: u32 = 20_000;
/// Past this many calls, their results are kept, as a printed formula keeps them. Fewer are quicker made again.
const UNCACHED_CALLS: u32 = 64;
/// The limits are checked once in so many steps, beside which a check costs little.
const STEPS_PER_CHECK: u64 = 1 << 9;
/// Under limits, one evaluation takes no more steps. One operation cannot be stopped, so it must be short.
const MAX_STEPS: u64 = 1 << 24;
/// A call takes about as long as this many items of a list.
const STEPS_PER_CALL: u64 = 16;

/// The values of the variables, and the function being evaluated.
pub struct Scope<'a> {
    bindings: Vec<(&'a str, Data)>,
    parameters: &'a [Variable],
    body: Option<&'a Expr>,
    depth: u32,
    calls: u32,
    /// The results of recursive calls on numbers, by the address of the function's body and the arguments.
    cache: Option<HashMap<(usize, Vec<Data>), Data>>,
    /// Once one of these is reached, whatever takes long has no value.
    limits: Option<&'a Limits>,
    steps: u64,
    /// If they are wanted, the numbers that were reduced by each constant modulus, by its address and value.
    dividends: Option<HashMap<(usize, i64), HashSet<i64>>>,
}

impl<'a> Scope<'a> {
    pub fn new(parameters: &'a [Variable], limits: Option<&'a Limits>) -> Self {
        let bindings = Vec::new();
        Self {
            bindings,
            parameters,
            body: None,
            depth: 0,
            calls: 0,
            cache: None,
            limits,
            steps: 0,
            dividends: None,
        }
    }

    /// The value of `body` as a function of the parameters.
    pub fn evaluate(&mut self, body: &'a Expr, arguments: &[Data]) -> Option<Data> {
        (self.calls, self.steps, self.cache) = (0, 0, None);
        self.call(self.parameters, body, arguments.to_vec())
    }

    /// Each constant modulus in `body`, with the numbers that it reduces when given each of the `inputs`.
    pub fn dividends<'d>(
        mut self,
        body: &'a Expr,
        inputs: impl Iterator<Item = &'d [Data]>,
    ) -> impl Iterator<Item = (i64, HashSet<i64>)> {
        self.dividends = Some(HashMap::default());
        for arguments in inputs {
            self.evaluate(body, arguments);
        }
        self.dividends.into_iter().flatten().map(|((_, modulus), dividends)| (modulus, dividends))
    }

    /// Counts `steps` that are about to be taken, unless the limits forbid them.
    #[inline]
    fn spend(&mut self, steps: u64) -> Option<()> {
        let checks_before = self.steps / STEPS_PER_CHECK;
        self.steps = self.steps.saturating_add(steps);
        if let Some(limits) = self.limits
            && self.steps / STEPS_PER_CHECK > checks_before
        {
            // No step makes more than one number.
            let bytes = steps.saturating_mul(size_of::<i64>() as u64);
            if self.steps > MAX_STEPS || limits.check().is_err() || limits.reserve(bytes).is_err() {
                return None;
            }
        }
        Some(())
    }

    /// Starts afresh, with these values for the parameters.
    pub fn with(&mut self, arguments: &[Data]) -> &mut Self {
        self.bindings.clear();
        (self.calls, self.steps, self.cache) = (0, 0, None);
        self.bind(self.parameters, arguments.iter().cloned());
        self
    }

    fn bind(&mut self, variables: &'a [Variable], values: impl IntoIterator<Item = Data>) {
        self.bindings.extend(variables.iter().map(|variable| &*variable.name).zip(values));
    }

    pub fn value(&mut self, expr: &'a Expr) -> Option<Data> {
        match expr {
            Expr::Int(n) => Some(Data::Int(*n)),
            Expr::Truth(truth) => Some(Data::Int((*truth).into())),
            Expr::Letter(letter) => Some(Data::Int(*letter as i64)),
            Expr::Outcome(outcome) => Some(Data::Int(*outcome as i64 - 1)),
            Expr::Var(name) => Some(self.bindings.iter().rfind(|(bound, _)| *bound == &**name)?.1.clone()),
            Expr::Call(Op::Tuple, items) => items.iter().map(|item| self.int(item)).collect(),
            Expr::Call(Op::Apply(function), arguments) => {
                let arguments = self.values(arguments)?;
                self.call(&function.parameters, &function.body, arguments)
            }
            Expr::Call(Op::Recur, arguments) => {
                let arguments = self.values(arguments)?;
                self.recur(arguments)
            }
            Expr::Call(op, operands) => {
                let first = self.value(&operands[0])?;
                self.apply(op, &first, &operands[1..])
            }
        }
    }

    fn int(&mut self, expr: &'a Expr) -> Option<i64> {
        self.value(expr)?.int()
    }

    fn values(&mut self, exprs: &'a [Expr]) -> Option<Vec<Data>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// The value of `op`, given that of its first operand.
    pub fn apply(&mut self, op: &'a Op, first: &Data, rest: &'a [Expr]) -> Option<Data> {
        let holds = || first.int().map(|n| n != 0);
        if !matches!(first, Data::Int(_)) {
            self.spend(op.steps(first.len() as u64))?;
        }
        let number = match op {
            Op::Unary(op) => op.apply_or_stop(first.int()?, || self.spend(1))?,
            Op::Binary(op) => {
                if let (Some(dividends), Binary::Mod, Expr::Int(modulus)) =
                    (&mut self.dividends, op, &rest[0])
                {
                    dividends.entry((rest.as_ptr().addr(), *modulus)).or_default().insert(first.int()?);
                }
                op.apply(first.int()?, self.int(&rest[0])?)?
            }
            Op::Compare(relation) => relation.holds(first.int()?, self.int(&rest[0])?).into(),
            Op::Fold(op) => op.apply(first, rest.first().map_or(Some(0), |operand| self.int(operand))?)?,
            Op::View(View::Factors) => {
                let n = first.int().filter(|&n| n >= 0)?;
                return Some(prime_factors(n, || self.spend(1))?.into_iter().collect());
            }
            Op::View(op) => return op.apply(first, self.values(rest)?.first()),
            Op::Graph(op) => return op.apply(first, &self.values(rest)?),
            Op::Priced(_) => return Some(first.clone()),
            Op::Not => (!holds()?).into(),
            Op::And => (holds()? && self.int(&rest[0])? != 0).into(),
            Op::Or => (holds()? || self.int(&rest[0])? != 0).into(),
            Op::If => return self.value(&rest[usize::from(!holds()?)]),
            Op::Indicator => first.int()?,
            Op::Map(variables) => {
                return first.items().map(|item| self.on(variables, item, &rest[0])).collect();
            }
            Op::Filter(variables) => {
                let mut kept = Vec::new();
                for item in first.items() {
                    if self.on(variables, item.clone(), &rest[0])? != 0 {
                        kept.push(item);
                    }
                }
                return if first.list().is_some() {
                    kept.iter().map(Data::int).collect()
                } else {
                    Some(kept.into_iter().collect())
                };
            }
            Op::Apply(function) => {
                let arguments = [vec![first.clone()], self.values(rest)?].concat();
                return self.call(&function.parameters, &function.body, arguments);
            }
            Op::Tuple | Op::Recur => return None,
        };
        Some(Data::Int(number))
    }

    fn on(&mut self, variables: &'a [Variable], item: Data, body: &'a Expr) -> Option<i64> {
        let outer = self.bindings.len();
        if variables.len() == 1 {
            self.bind(variables, [item]);
        } else {
            self.bind(variables, item.items());
        }
        let result = self.int(body);
        self.bindings.truncate(outer);
        result
    }

    fn recur(&mut self, arguments: Vec<Data>) -> Option<Data> {
        let body = self.body?;
        if self.calls < UNCACHED_CALLS || arguments.iter().any(|argument| argument.int().is_none()) {
            return self.call(self.parameters, body, arguments);
        }
        let key = (std::ptr::from_ref(body).addr(), arguments.clone());
        if let Some(known) = self.cache.get_or_insert_default().get(&key) {
            return Some(known.clone());
        }
        let result = self.call(self.parameters, body, arguments)?;
        self.cache.get_or_insert_default().insert(key, result.clone());
        Some(result)
    }

    fn call(&mut self, parameters: &'a [Variable], body: &'a Expr, arguments: Vec<Data>) -> Option<Data> {
        if self.depth == MAX_DEPTH {
            return None;
        }
        let caller = (self.parameters, self.body);
        let bound = self.bindings.len();
        (self.parameters, self.body) = (parameters, Some(body));
        self.depth += 1;
        let result = self.run(body, arguments);
        self.depth -= 1;
        (self.parameters, self.body) = caller;
        self.bindings.truncate(bound);
        result
    }

    /// Runs tail calls as a loop, as the printed formula does.
    fn run(&mut self, body: &'a Expr, mut arguments: Vec<Data>) -> Option<Data> {
        let outer = self.bindings.len();
        while self.calls < MAX_CALLS {
            self.calls += 1;
            self.spend(STEPS_PER_CALL)?;
            self.bindings.truncate(outer);
            self.bind(self.parameters, arguments);
            let mut branch = body;
            while let Expr::Call(Op::If, parts) = branch {
                branch = &parts[if self.int(&parts[0])? != 0 { 1 } else { 2 }];
            }
            let Expr::Call(Op::Recur, next) = branch else { return self.value(branch) };
            arguments = self.values(next)?;
        }
        None
    }
}
