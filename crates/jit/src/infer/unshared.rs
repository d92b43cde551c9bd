//! Lists that have one name for all their life. To assign an item of one is then to give that name a new list,
//! and so it can stay in registers.

use grundy_interpreter::ir::{
    Collection, Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Target, Variable,
};
use grundy_interpreter::{Node, Object, Vm};

/// Built-ins that give a new list, and those that keep nothing of an argument but its items.
const MAKERS: [&str; 2] = ["list", "sorted"];
const SCANNERS: [&str; 11] =
    ["all", "any", "frozenset", "len", "list", "max", "min", "set", "sorted", "sum", "tuple"];
/// Those that wrap a move.
const WRAPPERS: [&str; 4] = ["grundy.Again", "grundy.Gain", "grundy.Named", "grundy.Sum"];

/// Whether the variable in `slot` of `function` only ever holds a list that nothing else refers to. If the
/// function `yields_moves`, each is read at once and not kept.
pub fn is_unshared(program: &Program, vm: &Vm, function: FunctionId, slot: u32, yields_moves: bool) -> bool {
    let is_builtin = |callee: &Expr, names: &[&str]| is_builtin(program, vm, callee, names);
    let is_copy_built_in = program.functions.iter().all(|function| &*function.name != "copy");
    let variable = Variable::Local { depth: 0, slot };
    let mut census = Census { variable, is_builtin: &is_builtin, is_copy_built_in, unexplained: 0 };
    let mut is_captured = false;
    program.walk(function, &mut |node| match node {
        Node::Expr(expr) => {
            census.expression(expr);
            if let (ExprKind::Yield(Some(given)), true) = (&expr.kind, yields_moves) {
                census.parts_of_move(given);
            }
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
    let value = match callee.kind {
        ExprKind::Variable(Variable::Global(index)) if !program.globals[index as usize].reassigned => {
            vm.global(index)
        }
        ExprKind::Constant(ref value) => Some(value.clone()),
        _ => None,
    };
    matches!(value, Some(Object::Builtin(builtin)) if names.contains(&builtin.name()))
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
    /// No class has a method of that name.
    is_copy_built_in: bool,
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
            _ if let Some(original) = self.copied(expr) => original,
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

    fn parts_of_move(&mut self, given: &Expr) {
        let parts = match &given.kind {
            ExprKind::Display(Collection::Tuple | Collection::List, parts) => &parts[..],
            ExprKind::Call { callee, arguments, .. } if (self.is_builtin)(callee, &WRAPPERS) => arguments,
            _ => &[],
        };
        parts.iter().for_each(|part| self.parts_of_move(part));
        self.unexplained -= i64::from(self.is_it(given));
    }

    /// `x`, for `x.copy()`.
    fn copied<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        let ExprKind::Call { callee, arguments, .. } = &expr.kind else { return None };
        let ExprKind::Attribute(of, name) = &callee.kind else { return None };
        (&**name == "copy" && arguments.is_empty() && self.is_copy_built_in).then_some(of)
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
            ExprKind::Call { callee, .. } => {
                (self.is_builtin)(callee, &MAKERS) || self.copied(value).is_some()
            }
            _ => false,
        }
    }
}
