//! The numbers that a rule file names or writes out, which hint at how far play goes.

use grundy_interpreter::ir::{BinaryOp, Expr, ExprKind, Variable};
use grundy_interpreter::{Node, Object, Vm};

/// A larger constant is more likely a modulus or a mask than the size of anything.
const LARGEST_SIZE: i64 = 1 << 27;
/// A range soon doubles its way to a smaller bound.
const LEAST_BOUND: f64 = 17.0;
/// Products and powers are worked out to this depth.
const DEEPEST_FORMULA: u32 = 4;

/// The sizes of the file's module-level values, and the bounds that its functions put on sums of variables.
pub fn sizes_named_in(vm: &Vm) -> Vec<i64> {
    let globals = (0..vm.program().globals.len() as u32).filter_map(|index| vm.global(index));
    let mut sizes = Vec::from_iter(globals.filter_map(|global| extent_of(&global)));
    for function in 1..vm.program().functions.len() {
        vm.program().walk(function, &mut |node| {
            let sides = if let Node::Expr(expr) = node { compared_in(expr, vm) } else { Vec::new() };
            if sides.iter().any(|side| is_sum_of_locals(side, DEEPEST_FORMULA)) {
                let bounds = sides.iter().filter_map(|side| number(side, vm, DEEPEST_FORMULA));
                sizes.extend(bounds.filter(|&bound| bound >= LEAST_BOUND).map(|bound| bound as i64));
            }
        });
    }
    sizes.retain(|&size| size <= LARGEST_SIZE);
    sizes
}

/// An integer itself, the greatest member of a set of integers, or the length of any other container.
fn extent_of(value: &Object) -> Option<i64> {
    let greatest = match value {
        Object::Set(set) | Object::FrozenSet(set) => set.borrow().keys().filter_map(Object::as_int).max(),
        _ => None,
    };
    value.as_int().or(greatest).or(value.size().map(|size| size as i64))
}

/// The operands of a comparison, or of `min`.
fn compared_in<'e>(expr: &'e Expr, vm: &Vm) -> Vec<&'e Expr> {
    match &expr.kind {
        ExprKind::Compare(first, rest) => {
            [&**first].into_iter().chain(rest.iter().map(|(_, next)| next)).collect()
        }
        ExprKind::Call { callee, arguments, .. }
            if let ExprKind::Variable(Variable::Global(index)) = callee.kind
                && &*vm.program().globals[index as usize].name == "min" =>
        {
            arguments.iter().collect()
        }
        _ => Vec::new(),
    }
}

fn is_sum_of_locals(expr: &Expr, depth: u32) -> bool {
    match &expr.kind {
        ExprKind::Variable(Variable::Local { .. }) | ExprKind::Walrus(..) => true,
        ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract, a, _) if depth > 0 => {
            is_sum_of_locals(a, depth - 1)
        }
        _ => false,
    }
}

/// The largest number that the rules name or write out, as `5 * 10**7` does.
pub fn largest_number(vm: &Vm) -> f64 {
    let mut largest = 0.0_f64;
    for function in 0..vm.program().functions.len() {
        vm.program().walk(function, &mut |node| {
            if let Node::Expr(expr) = node {
                largest = largest.max(number(expr, vm, DEEPEST_FORMULA).unwrap_or(0.0).abs());
            }
        });
    }
    largest
}

fn number(expr: &Expr, vm: &Vm, depth: u32) -> Option<f64> {
    let of = |object: &Object| match object {
        Object::Float(x) => Some(x.get()),
        Object::Big(_) => Some(f64::MAX),
        _ => Some(object.as_int()? as f64),
    };
    match &expr.kind {
        ExprKind::Constant(object) => of(object),
        &ExprKind::Variable(Variable::Global(index)) => of(&vm.global(index)?),
        ExprKind::Binary(op, a, b) if depth > 0 => {
            let (a, b) = (number(a, vm, depth - 1)?, number(b, vm, depth - 1)?);
            match op {
                BinaryOp::Multiply => Some(a * b),
                BinaryOp::Power => Some(a.powf(b)),
                BinaryOp::ShiftLeft => Some(a * b.exp2()),
                _ => None,
            }
        }
        _ => None,
    }
}
