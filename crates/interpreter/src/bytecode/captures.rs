//! Finds which variables closures capture, and which comprehensions can run in their parent's frame.

use std::collections::BTreeSet;

use crate::ir::{Expr, ExprKind, FunctionId, Program, Variable};
use crate::{Node, deep};

/// How a function shares variables with others.
#[derive(Clone, Default)]
pub struct Captures {
    pub parent: FunctionId,
    /// The slots that functions with frames of their own use, in order.
    pub cells: Vec<u32>,
    /// The slots that a walrus assigns or `del` unbinds, whose registers can change under an expression.
    pub unstable: BTreeSet<u32>,
    /// It uses variables of an enclosing function.
    pub closes: bool,
    /// It is a comprehension that runs to its end where it stands, and whose variables nothing captures.
    pub inlined: bool,
}

/// What a built-in function does with a generator expression that is its only argument.
#[derive(Clone, Copy)]
pub enum Consumer {
    Sum,
    /// `any` looks for a true item and `all` for a false one.
    Find(bool),
    /// It takes every item before it does anything else, so a list serves as well.
    Gather,
    /// `set` or `frozenset`, which do as a set comprehension does.
    Set {
        is_frozen: bool,
    },
}

/// Takes apart a call such as `sum(x for x in items)` into its consumer, body and iterable.
pub fn consumption<'a>(program: &Program, call: &'a Expr) -> Option<(Consumer, FunctionId, &'a Expr)> {
    let ExprKind::Call { callee, arguments, keywords } = &call.kind else { return None };
    let ([Expr { kind: ExprKind::Comprehension { into: None, body, over }, .. }], []) =
        (&arguments[..], &keywords[..])
    else {
        return None;
    };
    let name = match &callee.kind {
        ExprKind::Attribute(of, name)
            if matches!(of.kind, ExprKind::Constant(crate::Object::Str(_))) && &**name == "join" =>
        {
            "list"
        }
        _ => super::built_in_name(program, callee)?,
    };
    let consumer = match name {
        "sum" => Consumer::Sum,
        "any" | "all" => Consumer::Find(name == "any"),
        "tuple" | "list" | "sorted" => Consumer::Gather,
        "set" | "frozenset" => Consumer::Set { is_frozen: name == "frozenset" },
        _ => return None,
    };
    Some((consumer, *body, over))
}

/// Takes apart `yield from (x for x in items)` into its body and iterable.
pub fn delegation(expr: &Expr) -> Option<(FunctionId, &Expr)> {
    let ExprKind::YieldFrom(items) = &expr.kind else { return None };
    let ExprKind::Comprehension { into: None, body, over } = &items.kind else { return None };
    Some((*body, over))
}

/// One use of a local variable, as seen from some function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    depth: u32,
    slot: u32,
    from_another_frame: bool,
    unstable: bool,
}

pub fn analyse(program: &Program) -> Vec<Captures> {
    let mut all = vec![Captures::default(); program.functions.len()];
    visit(program, &mut all, 0);
    all
}

/// Fills in `all[id]`, where `inlined` comes in as a wish, and gives the uses of outer variables.
fn visit(program: &Program, all: &mut [Captures], id: FunctionId) -> BTreeSet<Use> {
    let mut uses = BTreeSet::new();
    program.walk(id, &mut |node| {
        let (variable, unstable) = match node {
            Node::Store(variable) | Node::Expr(&Expr { kind: ExprKind::Variable(variable), .. }) => {
                (variable, false)
            }
            Node::Delete(variable) | Node::Expr(&Expr { kind: ExprKind::Walrus(variable, _), .. }) => {
                (variable, true)
            }
            Node::Change(_) => return,
            Node::Expr(expr) => {
                if let Some((_, body, _)) = consumption(program, expr) {
                    all[body].inlined = true;
                }
                if let Some((body, _)) = delegation(expr) {
                    all[body].inlined = true;
                }
                if let ExprKind::Function(body) | ExprKind::Comprehension { body, .. } = expr.kind {
                    all[body].parent = id;
                    all[body].inlined |= matches!(expr.kind, ExprKind::Comprehension { into: Some(_), .. });
                    uses.extend(deep(|| visit(program, all, body)));
                }
                return;
            }
        };
        if let Variable::Local { depth, slot } = variable {
            uses.insert(Use { depth, slot, from_another_frame: false, unstable });
        }
    });
    let (own, outer): (Vec<Use>, Vec<Use>) = uses.into_iter().partition(|used| used.depth == 0);
    let captures = &mut all[id];
    captures.cells = own.iter().filter(|used| used.from_another_frame).map(|used| used.slot).collect();
    captures.cells.dedup();
    captures.unstable = own.iter().filter(|used| used.unstable).map(|used| used.slot).collect();
    captures.closes = !outer.is_empty();
    captures.inlined &= captures.cells.is_empty();
    let leave = |used: Use| Use {
        depth: used.depth - 1,
        from_another_frame: used.from_another_frame || !captures.inlined,
        ..used
    };
    outer.into_iter().map(leave).collect()
}

/// Where a variable of an enclosing function lives.
pub struct Home {
    pub depth: u32,
    pub slot: u32,
    /// The scopes to go out by, from the innermost that a closure holds, and its place in that one.
    pub hops: u16,
    pub cell: usize,
}

/// The homes of the variables around `function`, unless one may still change once its own function has ended.
pub fn homes_around(program: &Program, function: FunctionId) -> Option<Vec<Home>> {
    let all = analyse(program);
    let outwards = |id: FunctionId| {
        std::iter::successors(Some(id), |&id| Some(all[id].parent)).take_while(|&id| id != 0)
    };
    let around = Vec::from_iter(outwards(function).skip(1));
    let mut is_fixed = !around.iter().any(|&id| program.functions[id].is_generator);
    for inner in 1..program.functions.len() {
        program.walk(inner, &mut |node| {
            if let Node::Store(variable)
            | Node::Delete(variable)
            | Node::Expr(&Expr { kind: ExprKind::Walrus(variable, _), .. }) = node
                && let Variable::Local { depth: depth @ 1.., .. } = variable
            {
                is_fixed &= outwards(inner).nth(depth as usize).is_none_or(|owner| !around.contains(&owner));
            }
        });
    }
    let with_cells = (1..).zip(around).filter(|&(_, id)| !all[id].cells.is_empty());
    let homes = (0..).zip(with_cells).flat_map(|(hops, (depth, id))| {
        all[id].cells.iter().enumerate().map(move |(cell, &slot)| Home { depth, slot, hops, cell })
    });
    is_fixed.then(|| homes.collect())
}
