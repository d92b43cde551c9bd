//! The value of an expression.

use super::{Data, Expr, Op, Variable};

/// Python allows 1000 frames.
const MAX_DEPTH: u32 = 250;
/// A formula that needs more calls than this is no faster than the search.
const MAX_CALLS: u32 = 20_000;

/// The values of the variables, and the function being evaluated.
pub struct Scope<'a> {
    bindings: Vec<(&'a str, Data)>,
    parameters: &'a [Variable],
    body: Option<&'a Expr>,
    depth: u32,
    calls: u32,
}

/// The value of `body` as a function of `parameters`.
pub fn evaluate(parameters: &[Variable], body: &Expr, arguments: &[Data]) -> Option<Data> {
    Scope::new(&[]).call(parameters, body, arguments.to_vec())
}

impl<'a> Scope<'a> {
    pub fn new(parameters: &'a [Variable]) -> Self {
        Self { bindings: Vec::new(), parameters, body: None, depth: 0, calls: 0 }
    }

    /// Starts afresh, with these values for the parameters.
    pub fn with(&mut self, arguments: &[Data]) -> &mut Self {
        self.bindings.clear();
        self.calls = 0;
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
                self.call(self.parameters, self.body?, arguments)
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
        let number = match op {
            Op::Unary(op) => op.apply(first.int()?)?,
            Op::Binary(op) => op.apply(first.int()?, self.int(&rest[0])?)?,
            Op::Compare(relation) => relation.holds(first.int()?, self.int(&rest[0])?).into(),
            Op::Fold(op) => op.apply(first, rest.first().map_or(Some(0), |operand| self.int(operand))?)?,
            Op::View(op) => return op.apply(first, self.values(rest)?.first()),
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
                    kept.extend((self.on(variables, item.clone(), &rest[0])? != 0).then_some(item));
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

    fn call(&mut self, parameters: &'a [Variable], body: &'a Expr, arguments: Vec<Data>) -> Option<Data> {
        let outer = (self.parameters, self.body, self.depth, self.bindings.len());
        (self.parameters, self.body, self.depth) = (parameters, Some(body), self.depth + 1);
        let result = if self.depth > MAX_DEPTH { None } else { self.run(body, arguments) };
        (self.parameters, self.body, self.depth) = (outer.0, outer.1, outer.2);
        self.bindings.truncate(outer.3);
        result
    }

    /// Runs tail calls as a loop, as the printed formula does.
    fn run(&mut self, body: &'a Expr, mut arguments: Vec<Data>) -> Option<Data> {
        let outer = self.bindings.len();
        while self.calls < MAX_CALLS {
            self.calls += 1;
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
