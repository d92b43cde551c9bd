//! Sets that have one name for all their life. To add a member to one is then to give that name a new set, and so a
//! small one can be a mask in a register.

use grundy_interpreter::ir::{Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Target, Variable};
use grundy_interpreter::{Node, Vm, is_mutating_method};

use super::unshared::is_builtin;

/// Built-ins that have done with a set when they return.
const SCANNERS: [&str; 12] =
    ["all", "any", "bool", "frozenset", "len", "list", "max", "min", "set", "sorted", "sum", "tuple"];

/// Whether the variable in `slot` of `function` only ever holds a set that nothing else refers to, and that does not
/// change while an operation has hold of it.
pub fn is_lone_set(program: &Program, vm: &Vm, function: FunctionId, slot: u32) -> bool {
    let census = |depth| Census { program, vm, variable: Variable::Local { depth, slot } };
    let mut nest = vec![(function, 0)];
    for at in 0.. {
        let Some(&(outer, depth)) = nest.get(at) else { break };
        program.walk(outer, &mut |node| {
            if let Node::Expr(Expr {
                kind: ExprKind::Function(inner) | ExprKind::Comprehension { body: inner, .. },
                ..
            }) = node
            {
                nest.push((*inner, depth + 1));
            }
        });
    }
    let body = |id: FunctionId| &program.functions[id].body[..];
    let calls_change_it = nest[1..].iter().any(|&(id, depth)| census(depth).changes(body(id)));
    let is_explained = |&(id, depth): &(FunctionId, u32)| {
        let (census, mut unexplained) = (census(depth), 0);
        program.walk(id, &mut |node| unexplained += census.balance(node, calls_change_it));
        unexplained == census.explained_in(body(id), calls_change_it)
    };
    slot as usize >= program.functions[function].parameters.len() && nest.iter().all(is_explained)
}

/// Counts the mentions of a variable in one function, and those of them that are known to be harmless.
struct Census<'c> {
    program: &'c Program,
    vm: &'c Vm,
    variable: Variable,
}

impl Census<'_> {
    fn is_it(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Variable(variable) if variable == self.variable)
    }

    fn is_change(&self, node: Node) -> bool {
        match node {
            Node::Expr(Expr { kind: ExprKind::Attribute(of, name), .. }) => {
                self.is_it(of) && is_mutating_method(name)
            }
            Node::Store(variable) => variable == self.variable,
            _ => false,
        }
    }

    fn changes(&self, body: &[Stmt]) -> bool {
        let mut found = false;
        for statement in body {
            self.program.walk_statement(statement, &mut |node| found |= self.is_change(node));
        }
        found
    }

    /// 1 if `node` is a mention, and else minus the harmless mentions among its operands.
    fn balance(&self, node: Node, calls_change_it: bool) -> i64 {
        let count = |expr: &Expr| i64::from(self.is_it(expr));
        let expr = match node {
            Node::Expr(expr) => expr,
            Node::Store(variable) | Node::Delete(variable) => return (variable == self.variable).into(),
            Node::Change(_) => return 0,
        };
        // The left operand is held while the right is worked out.
        let pair = |left: &Expr, right: &Expr| count(right) + if is_inert(right) { count(left) } else { 0 };
        match &expr.kind {
            &(ExprKind::Variable(variable) | ExprKind::Walrus(variable, _)) => {
                (variable == self.variable).into()
            }
            ExprKind::Not(test) | ExprKind::If { test, .. } => -count(test),
            ExprKind::Binary(_, left, right) => -pair(left, right),
            ExprKind::Compare(left, rest) if let [(_, right)] = &rest[..] => -pair(left, right),
            ExprKind::Comprehension { into: Some(_), over, .. } if !calls_change_it => -count(over),
            ExprKind::Call { callee, arguments, keywords } if keywords.is_empty() => {
                match (&callee.kind, &arguments[..]) {
                    // The variable is read again for these, once their argument is known.
                    (ExprKind::Attribute(of, name), [_])
                        if matches!(&**name, "add" | "discard" | "remove") =>
                    {
                        -count(of)
                    }
                    (ExprKind::Attribute(of, _), _) if arguments.iter().all(is_inert) => -count(of),
                    (_, [only]) if is_builtin(self.program, self.vm, callee, &SCANNERS) => match &only.kind {
                        ExprKind::Comprehension { into: None, over, .. } if !calls_change_it => -count(over),
                        _ => -count(only),
                    },
                    _ => 0,
                }
            }
            _ => 0,
        }
    }

    /// The harmless mentions that the statements of `body` make themselves.
    fn explained_in(&self, body: &[Stmt], calls_change_it: bool) -> i64 {
        let is_named =
            |target: &Target| matches!(*target, Target::Variable(variable) if variable == self.variable);
        let is_own = matches!(self.variable, Variable::Local { depth: 0, .. });
        let explained = |statement: &Stmt| {
            let (is_harmless, blocks) = match &statement.kind {
                StmtKind::Assign { targets, value } => {
                    (matches!(&targets[..], [only] if is_named(only)) && self.is_new(value), None)
                }
                StmtKind::Update { target, value, .. } => (is_named(target) && is_inert(value), None),
                // Nothing can change it by its name once its function has ended.
                StmtKind::Return(Some(value)) => (is_own && self.is_it(value), None),
                StmtKind::If { test, then: body, otherwise } | StmtKind::While { test, body, otherwise } => {
                    (self.is_it(test), Some([body, otherwise]))
                }
                StmtKind::For { items, body, otherwise, .. } => {
                    (self.is_it(items) && !calls_change_it && !self.changes(body), Some([body, otherwise]))
                }
                _ => (false, None),
            };
            let within = blocks.into_iter().flatten().map(|block| self.explained_in(block, calls_change_it));
            i64::from(is_harmless) + within.sum::<i64>()
        };
        body.iter().map(explained).sum()
    }

    /// Whether `value`, if it is a set, is a new one.
    fn is_new(&self, value: &Expr) -> bool {
        match &value.kind {
            ExprKind::Display(..) | ExprKind::Comprehension { .. } | ExprKind::Binary(..) => true,
            ExprKind::Call { callee, .. } => is_builtin(self.program, self.vm, callee, &["set"]),
            _ => false,
        }
    }
}

/// Whether `expr` is so plain that it surely changes no set.
fn is_inert(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) => true,
        ExprKind::Unary(_, a) => is_inert(a),
        ExprKind::Binary(_, a, b) | ExprKind::Item { of: a, index: b } => is_inert(a) && is_inert(b),
        ExprKind::Display(_, items) => items.iter().all(is_inert),
        _ => false,
    }
}
