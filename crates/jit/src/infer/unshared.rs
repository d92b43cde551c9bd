//! Lists that have one name for all their life. To assign an item of one is then to give that name a new list,
//! and so it can stay in registers.

use grundy_interpreter::ir::{Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Target, Variable};
use grundy_interpreter::{Node, Object, Vm};

/// Built-ins that give a new list, and those that keep nothing of an argument but its items.
const MAKERS: [&str; 2] = ["list", "sorted"];
const SCANNERS: [&str; 7] = ["frozenset", "len", "list", "set", "sorted", "sum", "tuple"];

/// Whether the variable in `slot` of `function` only ever holds a list that nothing else refers to.
pub fn is_unshared(program: &Program, vm: &Vm, function: FunctionId, slot: u32) -> bool {
    let is_builtin = |callee: &Expr, names: &[&str]| is_builtin(program, vm, callee, names);
    let mut census =
        Census { variable: Variable::Local { depth: 0, slot }, is_builtin: &is_builtin, unexplained: 0 };
    let mut is_captured = false;
    program.walk(function, &mut |node| match node {
        Node::Expr(expr) => {
            census.expression(expr);
            if let ExprKind::Function(inner) | ExprKind::Comprehension { body: inner, .. } = expr.kind {
                is_captured |= mentions(program, inner, 1, slot);
            }
        }
        Node::Store(variable) | Node::Delete(variable) => {
            census.unexplained += i64::from(variable == census.variable)
        }
        Node::Change(_) => {}
    });
    census.statements(&program.functions[function].body);
    slot as usize >= program.functions[function].parameters.len() && !is_captured && census.unexplained == 0
}

/// Whether `callee` is sure to be a built-in function with one of these `names`.
pub(super) fn is_builtin(program: &Program, vm: &Vm, callee: &Expr, names: &[&str]) -> bool {
    matches!(callee.kind, ExprKind::Variable(Variable::Global(index))
        if !program.globals[index as usize].reassigned
            && matches!(vm.global(index), Some(Object::Builtin(builtin)) if names.contains(&builtin.name())))
}

/// Whether `function`, or one within it, mentions the variable in `slot` of the function `depth` levels out.
fn mentions(program: &Program, function: FunctionId, depth: u32, slot: u32) -> bool {
    let (wanted, mut found) = (Variable::Local { depth, slot }, false);
    program.walk(function, &mut |node| {
        found |= match node {
            Node::Store(variable) | Node::Delete(variable) => variable == wanted,
            Node::Change(_) => false,
            Node::Expr(expr) => match expr.kind {
                ExprKind::Variable(variable) | ExprKind::Walrus(variable, _) => variable == wanted,
                ExprKind::Function(inner) | ExprKind::Comprehension { body: inner, .. } => {
                    mentions(program, inner, depth + 1, slot)
                }
                _ => false,
            },
        }
    });
    found
}

/// Counts every mention of a variable, less those that are known to make no second name for its list.
struct Census<'c> {
    variable: Variable,
    is_builtin: &'c dyn Fn(&Expr, &[&str]) -> bool,
    unexplained: i64,
}

impl Census<'_> {
    fn is_it(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Variable(variable) if variable == self.variable)
    }

    fn expression(&mut self, expr: &Expr) {
        let read = match &expr.kind {
            &(ExprKind::Variable(variable) | ExprKind::Walrus(variable, _)) => {
                self.unexplained += i64::from(variable == self.variable);
                return;
            }
            ExprKind::Item { of, .. } | ExprKind::Slice { of, .. } => &**of,
            ExprKind::Call { callee, arguments, .. } if let [only] = &arguments[..] => {
                let joins = matches!(&callee.kind, ExprKind::Attribute(of, name)
                    if &**name == "join" && matches!(of.kind, ExprKind::Constant(Object::Str(_))));
                if !joins && !(self.is_builtin)(callee, &SCANNERS) {
                    return;
                }
                only
            }
            _ => return,
        };
        self.unexplained -= i64::from(self.is_it(read));
    }

    fn statements(&mut self, body: &[Stmt]) {
        for statement in body {
            match &statement.kind {
                StmtKind::Assign { targets, value } => {
                    let is_named =
                        matches!(targets[..], [Target::Variable(variable)] if variable == self.variable);
                    self.unexplained -= i64::from(is_named && self.is_new(value));
                    targets.iter().for_each(|target| self.target(target));
                }
                StmtKind::Update { target, .. } => self.target(target),
                StmtKind::If { then: body, otherwise, .. }
                | StmtKind::While { body, otherwise, .. }
                | StmtKind::For { body, otherwise, .. } => {
                    self.statements(body);
                    self.statements(otherwise);
                }
                _ => {}
            }
        }
    }

    fn target(&mut self, target: &Target) {
        match target {
            Target::Item { of, .. } => self.unexplained -= i64::from(self.is_it(of)),
            Target::Unpack { targets, .. } => targets.iter().for_each(|target| self.target(target)),
            Target::Variable(_) | Target::Slice { .. } => {}
        }
    }

    /// Whether `value`, if it is a list, is a new one.
    fn is_new(&self, value: &Expr) -> bool {
        match &value.kind {
            ExprKind::Display(..)
            | ExprKind::Comprehension { .. }
            | ExprKind::Slice { .. }
            | ExprKind::Binary(..) => true,
            ExprKind::Call { callee, .. } => (self.is_builtin)(callee, &MAKERS),
            _ => false,
        }
    }
}
