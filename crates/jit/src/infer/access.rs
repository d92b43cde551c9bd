//! What an operation of the interpreter may do with the containers that it is shown.

use grundy_interpreter::ir::{Collection, CompareOp, Expr, ExprKind, Program, Variable};
use grundy_interpreter::{Node, Object, Vm, is_mutating_method};

use crate::abi::{Kind, Op, Site, Ty};

/// Built-ins that only look at their first argument, and give nothing that is in it.
const READERS: [&str; 8] = ["all", "any", "bool", "isinstance", "len", "print", "repr", "str"];
/// Built-ins that go through their first argument at once, and may give or keep its items.
const SCANNERS: [&str; 20] = [
    "bisect.bisect",
    "bisect.bisect_left",
    "bisect.bisect_right",
    "collections.Counter",
    "collections.deque",
    "dict",
    "frozenset",
    "itertools.combinations",
    "itertools.combinations_with_replacement",
    "itertools.permutations",
    "itertools.product",
    "list",
    "math.dist",
    "math.prod",
    "set",
    "sorted",
    "sum",
    "tuple",
    // With several arguments, these two give one of them.
    "max",
    "min",
];
/// Methods that go through each of their arguments at once, whatever the type of the receiver.
const SCANNING_METHODS: [&str; 15] = [
    "difference",
    "difference_update",
    "extend",
    "extendleft",
    "intersection",
    "intersection_update",
    "isdisjoint",
    "issubset",
    "issuperset",
    "join",
    "subtract",
    "symmetric_difference",
    "symmetric_difference_update",
    "union",
    "update",
];

/// The most that an operation may do with an operand. Whatever is not known to do less keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It looks at it, at any depth, and is done with it when it returns.
    Reads,
    /// It is done with the operand itself, but may keep or change its items.
    Scans,
    /// It may keep it, change it or give it back.
    Keeps,
}

impl Access {
    /// What `op` may do with operand `index` of `count`. `builtin` names the function that it calls, if any.
    pub fn of(op: &Op, builtin: Option<&str>, index: usize, count: usize) -> Self {
        match (op, index) {
            (Op::Compare(CompareOp::Is | CompareOp::IsNot), _) => Self::Keeps,
            (Op::Truth | Op::Compare(_) | Op::Format(_) | Op::Number | Op::Move, _) => Self::Reads,
            // A member or a key may be kept, but a list or a set cannot be one.
            (Op::Gather(Collection::Set) | Op::Freeze, _) | (Op::Item | Op::SetItem | Op::DeleteItem, 1) => {
                Self::Scans
            }
            (Op::Binary(_) | Op::Item | Op::Slice | Op::Unpack { .. }, _) => Self::Scans,
            (Op::InPlace(_), 1) | (Op::SetSlice, 4) => Self::Scans,
            (Op::Call { method: Some(name), .. }, 0) if !is_mutating_method(name) => Self::Scans,
            (Op::Call { is_spread: true, .. }, _) | (Op::Call { .. }, 0) => Self::Keeps,
            (Op::Call { method, keywords, .. }, _) if index < count - keywords.len() => {
                match (method, builtin) {
                    (Some(name), _) if SCANNING_METHODS.contains(&&**name) => Self::Scans,
                    (None, Some("max" | "min")) if count - keywords.len() > 2 => Self::Keeps,
                    (None, Some(name)) if index == 1 && READERS.contains(&name) => Self::Reads,
                    (None, Some(name)) if index == 1 && SCANNERS.contains(&name) => Self::Scans,
                    _ => Self::Keeps,
                }
            }
            _ => Self::Keeps,
        }
    }

    /// Whether `op` runs a generator in that place to its end, and does nothing that the generator could see
    /// on the way. Only then can it be given the items instead.
    pub fn drains(op: &Op, builtin: Option<&str>, index: usize, count: usize) -> bool {
        // A test such as `isdisjoint` may stop early.
        let is_unseen = !matches!(op, Op::Call { method: Some(name), .. } if is_mutating_method(name) || name.starts_with("is"));
        index > 0 && is_unseen && Self::of(op, builtin, index, count) == Self::Scans
    }

    /// The site of a list or set within a `ty` that may be kept or changed, if there is any.
    pub fn exposed_site(self, ty: &Ty) -> Option<Site> {
        let own = ty.kind().and_then(Kind::site).filter(|&site| site != Site::GIVEN);
        match self {
            Self::Reads => None,
            Self::Keeps if own.is_some() => own,
            _ => ty.parts().iter().find_map(|part| Self::Keeps.exposed_site(part)),
        }
    }
}

/// Whether the program may ask if two containers are one. Generated code does not keep track of that for
/// tuples, so it must then give none to the interpreter to keep.
pub fn compares_identities(program: &Program, vm: &Vm) -> bool {
    let has_no_identity = |expr: &Expr| {
        let object = match &expr.kind {
            ExprKind::Constant(object) => Some(object.clone()),
            &ExprKind::Variable(Variable::Global(index)) if !program.globals[index as usize].reassigned => {
                vm.global(index)
            }
            _ => None,
        };
        matches!(
            object,
            Some(
                Object::None
                    | Object::Bool(_)
                    | Object::Int(_)
                    | Object::Str(_)
                    | Object::Outcome(_)
                    | Object::Builtin(_)
            )
        )
    };
    let asks = |expr: &Expr| match &expr.kind {
        ExprKind::Compare(first, rest) => {
            let lefts = [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand));
            lefts.zip(rest).any(|(left, (op, right))| {
                matches!(op, CompareOp::Is | CompareOp::IsNot)
                    && !has_no_identity(left)
                    && !has_no_identity(right)
            })
        }
        ExprKind::Attribute(_, name) => matches!(&**name, "is_" | "is_not"),
        _ => false,
    };
    let mut found = program.mentions.iter().any(|(name, _)| matches!(&**name, "is_" | "is_not"));
    for function in 0..program.functions.len() {
        program.walk(function, &mut |node| found |= matches!(node, Node::Expr(expr) if asks(expr)));
    }
    found
}
