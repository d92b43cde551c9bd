//! Takes nodes apart, and builds them.

use std::collections::HashMap;

use grundy_interpreter::ir::{
    BinaryOp, CompareOp, Expr, ExprKind, FunctionId, Span, Stmt, StmtKind, Target, Variable,
};
use grundy_interpreter::{Object, built_in};

pub type Block = Vec<Stmt>;

/// What a statement is made of.
pub struct Parts<E, V, B> {
    pub expressions: Vec<E>,
    /// The variables that it assigns or deletes.
    pub stores: Vec<V>,
    pub blocks: Vec<B>,
}

macro_rules! traversal {
    ($operands:ident, $parts:ident, $target:ident, $iter:ident $(, $mut:tt)?) => {
        /// The operands of an expression. The bodies of nested functions are not among them.
        pub fn $operands(expr: &$($mut)? Expr) -> Vec<&$($mut)? Expr> {
            use ExprKind::*;
            match &$($mut)? expr.kind {
                Constant(_) | Variable(_) | Function(_) | Yield(None) => Vec::new(),
                Walrus(_, a) | Unary(_, a) | Not(a) | Starred(a) | Attribute(a, _) => vec![a],
                Yield(Some(a)) | YieldFrom(a) | Comprehension { over: a, .. } => vec![a],
                Binary(_, a, b) | And(a, b) | Or(a, b) | Item { of: a, index: b } => vec![a, b],
                Compare(first, rest) => {
                    [&$($mut)? **first].into_iter().chain(rest.$iter().map(|(_, next)| next)).collect()
                }
                If { test, then, otherwise } => vec![test, then, otherwise],
                Display(_, items) | Join(items) => items.$iter().collect(),
                Dict(entries) => entries.$iter().flat_map(|(key, value)| key.$iter().chain([value])).collect(),
                Slice { of, bounds } => [&$($mut)? **of].into_iter().chain(bounds.$iter().flatten()).collect(),
                Call { callee, arguments, keywords } => {
                    let named = keywords.$iter().map(|(_, value)| value);
                    [&$($mut)? **callee].into_iter().chain(arguments).chain(named).collect()
                }
                Formatted { value, spec, .. } => {
                    [value].into_iter().chain(spec).map(|part| &$($mut)? **part).collect()
                }
            }
        }

        pub fn $parts(statement: &$($mut)? Stmt) -> Parts<&$($mut)? Expr, &$($mut)? Variable, &$($mut)? Block> {
            use StmtKind::*;
            let mut parts = Parts { expressions: Vec::new(), stores: Vec::new(), blocks: Vec::new() };
            match &$($mut)? statement.kind {
                Expr(value) => parts.expressions.push(value),
                Assign { targets, value } => {
                    parts.expressions.push(value);
                    targets.$iter().for_each(|target| $target(target, &mut parts));
                }
                Update { target, value, .. } => {
                    parts.expressions.push(value);
                    $target(target, &mut parts);
                }
                Delete(target) => $target(target, &mut parts),
                If { test, then: body, otherwise } | While { test, body, otherwise } => {
                    parts.expressions.push(test);
                    parts.blocks.extend([body, otherwise]);
                }
                For { target, items, body, otherwise } => {
                    parts.expressions.push(items);
                    $target(target, &mut parts);
                    parts.blocks.extend([body, otherwise]);
                }
                Break | Continue => {}
                Return(value) | Raise(value) => parts.expressions.extend(value),
                Assert { test, message } => parts.expressions.extend([test].into_iter().chain(message)),
                Try { body, caught, handler, otherwise, finally } => {
                    parts.stores.push(caught);
                    parts.blocks.extend([body, handler, otherwise, finally]);
                }
            }
            parts
        }

        fn $target<'a, B>(
            target: &'a $($mut)? Target,
            parts: &mut Parts<&'a $($mut)? Expr, &'a $($mut)? Variable, B>,
        ) {
            match target {
                Target::Variable(variable) => parts.stores.push(variable),
                Target::Item { of, index } => parts.expressions.extend([of, index]),
                Target::Slice { of, bounds } => {
                    parts.expressions.extend([of].into_iter().chain(bounds.$iter().flatten()));
                }
                Target::Unpack { targets, .. } => targets.$iter().for_each(|target| $target(target, parts)),
            }
        }
    };
}

traversal!(operands, parts, target_parts, iter);
traversal!(operands_mut, parts_mut, target_parts_mut, iter_mut, mut);

/// Where a tree refers to something outside it.
pub enum Link<'a> {
    Variable(&'a mut Variable),
    Function(&'a mut FunctionId),
}

/// Visits each link, and stops if `visit` gives up or the tree is more than `depth` levels deep.
pub fn relink(block: &mut Block, depth: usize, visit: &mut dyn FnMut(Link) -> Option<()>) -> Option<()> {
    block.iter_mut().try_for_each(|statement| {
        let (parts, depth) = (parts_mut(statement), depth.checked_sub(1)?);
        parts.expressions.into_iter().try_for_each(|expr| relink_expr(expr, depth, visit))?;
        parts.stores.into_iter().try_for_each(|variable| visit(Link::Variable(variable)))?;
        parts.blocks.into_iter().try_for_each(|block| relink(block, depth, visit))
    })
}

fn relink_expr(expr: &mut Expr, depth: usize, visit: &mut dyn FnMut(Link) -> Option<()>) -> Option<()> {
    let depth = depth.checked_sub(1)?;
    match &mut expr.kind {
        ExprKind::Variable(variable) | ExprKind::Walrus(variable, _) => visit(Link::Variable(variable))?,
        ExprKind::Function(id) | ExprKind::Comprehension { body: id, .. } => visit(Link::Function(id))?,
        _ => {}
    }
    operands_mut(expr).into_iter().try_for_each(|operand| relink_expr(operand, depth, visit))
}

/// Puts `constants` in the place of their variables, which nothing assigns.
pub fn put_constants(block: &mut Block, constants: &HashMap<Variable, &Object>) {
    for parts in block.iter_mut().map(parts_mut) {
        let mut pending = parts.expressions;
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Variable(variable) if let Some(&value) = constants.get(variable) => {
                    expr.kind = ExprKind::Constant(value.clone());
                }
                _ => pending.extend(operands_mut(expr)),
            }
        }
        parts.blocks.into_iter().for_each(|inner| put_constants(inner, constants));
    }
}

/// Every statement of `block`, at any depth, each before those in it.
pub fn statements(block: &[Stmt]) -> Vec<&Stmt> {
    let mut found = Vec::new();
    let mut pending: Vec<&Stmt> = block.iter().rev().collect();
    while let Some(statement) = pending.pop() {
        found.push(statement);
        pending.extend(parts(statement).blocks.into_iter().flatten().rev());
    }
    found
}

/// The variable that `x`, `x[i]` or `x[i][j]` starts from, and the number of subscripts.
pub fn root(expr: &Expr) -> Option<(Variable, u8)> {
    match &expr.kind {
        ExprKind::Variable(variable) => Some((*variable, 0)),
        ExprKind::Item { of, .. } => root(of).map(|(variable, depth)| (variable, depth + 1)),
        _ => None,
    }
}

pub fn is_variable(expr: &Expr, variable: Variable) -> bool {
    root(expr) == Some((variable, 0))
}

pub fn is_starred(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Starred(_))
}

/// Whether it is a constant or a variable, which costs nothing to repeat.
pub fn is_atom(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Constant(_) | ExprKind::Variable(_))
}

pub fn is_yield(statement: &Stmt) -> bool {
    matches!(&statement.kind, StmtKind::Expr(Expr { kind: ExprKind::Yield(_) | ExprKind::YieldFrom(_), .. }))
}

/// The variable and the value of `variable = value`.
pub fn assignment(statement: &Stmt) -> Option<(Variable, &Expr)> {
    let StmtKind::Assign { targets, value } = &statement.kind else { return None };
    if let [Target::Variable(variable)] = targets[..] { Some((variable, value)) } else { None }
}

pub fn integer(expr: &Expr) -> Option<i64> {
    if let ExprKind::Constant(Object::Int(n)) = expr.kind { Some(n) } else { None }
}

/// Builds nodes that come from one place in the source. Its arithmetic is for integers alone.
#[derive(Clone, Copy)]
pub struct At(pub Span);

impl At {
    pub fn expr(self, kind: ExprKind) -> Expr {
        Expr { span: self.0, kind }
    }

    pub fn statement(self, kind: StmtKind) -> Stmt {
        Stmt { span: self.0, kind }
    }

    pub fn constant(self, value: Object) -> Expr {
        self.expr(ExprKind::Constant(value))
    }

    pub fn int(self, n: i64) -> Expr {
        self.constant(Object::Int(n))
    }

    pub fn read(self, variable: Variable) -> Expr {
        self.expr(ExprKind::Variable(variable))
    }

    fn arithmetic(self, op: BinaryOp, a: Expr, b: Expr, fold: fn(i64, i64) -> Option<i64>) -> Expr {
        match integer(&a).zip(integer(&b)).and_then(|(a, b)| fold(a, b)) {
            Some(n) => self.int(n),
            None => self.expr(ExprKind::Binary(op, a.into(), b.into())),
        }
    }

    pub fn add(self, a: Expr, b: Expr) -> Expr {
        match (integer(&a), integer(&b)) {
            (Some(0), _) => b,
            (_, Some(0)) => a,
            _ => self.arithmetic(BinaryOp::Add, a, b, i64::checked_add),
        }
    }

    pub fn subtract(self, a: Expr, b: Expr) -> Expr {
        if integer(&b) == Some(0) { a } else { self.arithmetic(BinaryOp::Subtract, a, b, i64::checked_sub) }
    }

    pub fn negate(self, a: Expr) -> Expr {
        match a.kind {
            ExprKind::Binary(BinaryOp::Subtract, zero, negated) if integer(&zero) == Some(0) => *negated,
            _ => self.subtract(self.int(0), a),
        }
    }

    pub fn multiply(self, a: Expr, b: Expr) -> Expr {
        match (integer(&a), integer(&b)) {
            (Some(0), _) | (_, Some(1)) => a,
            (_, Some(0)) | (Some(1), _) => b,
            _ => self.arithmetic(BinaryOp::Multiply, a, b, i64::checked_mul),
        }
    }

    pub fn divide(self, a: Expr, b: Expr) -> Expr {
        if integer(&b) == Some(1) { a } else { self.arithmetic(BinaryOp::FloorDivide, a, b, |_, _| None) }
    }

    /// `first + turn * step`
    pub fn stepped(self, first: Expr, turn: Expr, step: Expr) -> Expr {
        if integer(&step) == Some(-1) {
            self.subtract(first, turn)
        } else {
            self.add(first, self.multiply(turn, step))
        }
    }

    pub fn compare(self, a: Expr, op: CompareOp, b: Expr) -> Expr {
        self.expr(ExprKind::Compare(a.into(), vec![(op, b)]))
    }

    pub fn not(self, a: Expr) -> Expr {
        self.expr(ExprKind::Not(a.into()))
    }

    pub fn and(self, a: Expr, b: Expr) -> Expr {
        self.expr(ExprKind::And(a.into(), b.into()))
    }

    pub fn call(self, callee: Expr, arguments: Vec<Expr>) -> Expr {
        self.expr(ExprKind::Call { callee: callee.into(), arguments, keywords: Vec::new() })
    }

    /// A built-in as a constant, since the file may give its name another meaning.
    pub fn builtin(self, name: &str) -> Expr {
        self.constant(built_in(name).expect("only the names of built-ins are given"))
    }

    pub fn call_builtin(self, name: &str, arguments: Vec<Expr>) -> Expr {
        self.call(self.builtin(name), arguments)
    }

    /// Tests that `a` is an integer and no bool.
    pub fn is_integer(self, a: Expr) -> Expr {
        let is_a = |class| self.call_builtin("isinstance", vec![a.clone(), self.builtin(class)]);
        self.and(is_a("int"), self.not(is_a("bool")))
    }

    pub fn assign(self, variable: Variable, value: Expr) -> Stmt {
        self.statement(StmtKind::Assign { targets: vec![Target::Variable(variable)], value })
    }

    pub fn branch(self, test: Expr, then: Block, otherwise: Block) -> Stmt {
        self.statement(StmtKind::If { test, then, otherwise })
    }

    pub fn for_each(self, variable: Variable, items: Expr, body: Block) -> Stmt {
        self.statement(StmtKind::For {
            target: Target::Variable(variable),
            items,
            body,
            otherwise: Vec::new(),
        })
    }

    pub fn yields(self, item: Expr) -> Stmt {
        self.statement(StmtKind::Expr(self.expr(ExprKind::Yield(Some(item.into())))))
    }

    pub fn yields_from(self, items: Expr) -> Stmt {
        self.statement(StmtKind::Expr(self.expr(ExprKind::YieldFrom(items.into()))))
    }
}
