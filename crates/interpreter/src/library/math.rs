//! The module `math`, and the built-in functions on floats.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::builtins::fold;
use super::integers::{choices, gcd, lcm, square_root};
use super::{Args, Builtin, MANY, def};
use crate::ir::{BinaryOp, UnaryOp};
use crate::vm::numbers::{float, index, integer, truncate};
use crate::{Object, Result, Vm};

pub static FUNCTIONS: &[Builtin] = &[
    def("math.gcd", 0..=MANY, |vm, a| a.iter().try_fold(Object::Int(0), |so_far, n| gcd(vm, &so_far, n))),
    def("math.lcm", 0..=MANY, |vm, a| a.iter().try_fold(Object::Int(1), |so_far, n| lcm(vm, &so_far, n))),
    def("math.isqrt", 1..=1, square_root),
    def("math.comb", 2..=2, |vm, a| choices(vm, &a[0], &a[1], false)),
    def("math.perm", 1..=2, |vm, a| choices(vm, &a[0], a.optional(1, "").unwrap_or(&a[0]), true)),
    def("math.factorial", 1..=1, |vm, a| choices(vm, &a[0], &a[0], true)),
    def("math.prod", 1..=1, |vm, a| {
        fold(vm, BinaryOp::Multiply, a.keyword("start").cloned().unwrap_or(Object::Int(1)), &a[0])
    })
    .keywords(&["start"]),
    def("math.floor", 1..=1, |_, a| whole(&a[0], f64::floor)),
    def("math.ceil", 1..=1, |_, a| whole(&a[0], f64::ceil)),
    def("math.trunc", 1..=1, |_, a| whole(&a[0], f64::trunc)),
    def("math.log", 1..=2, |vm, a| match (logarithm(&a[0], f64::ln)?, a.get(1)) {
        (natural, Some(base)) => vm.binary(BinaryOp::Divide, &natural, &logarithm(base, f64::ln)?),
        (natural, None) => Ok(natural),
    }),
    def("math.log2", 1..=1, |_, a| logarithm(&a[0], f64::log2)),
    def("math.log10", 1..=1, |_, a| logarithm(&a[0], f64::log10)),
    def("math.sqrt", 1..=1, |_, a| real(a, f64::sqrt)),
    def("math.cbrt", 1..=1, |_, a| real(a, f64::cbrt)),
    def("math.exp", 1..=1, |_, a| real(a, f64::exp)),
    def("math.exp2", 1..=1, |_, a| real(a, f64::exp2)),
    def("math.fabs", 1..=1, |_, a| real(a, f64::abs)),
    def("math.sin", 1..=1, |_, a| real(a, f64::sin)),
    def("math.cos", 1..=1, |_, a| real(a, f64::cos)),
    def("math.tan", 1..=1, |_, a| real(a, f64::tan)),
    def("math.asin", 1..=1, |_, a| real(a, f64::asin)),
    def("math.acos", 1..=1, |_, a| real(a, f64::acos)),
    def("math.atan", 1..=1, |_, a| real(a, f64::atan)),
    def("math.degrees", 1..=1, |_, a| real(a, f64::to_degrees)),
    def("math.radians", 1..=1, |_, a| real(a, f64::to_radians)),
    def("math.pow", 2..=2, |_, a| real_of_two(a, f64::powf)),
    def("math.atan2", 2..=2, |_, a| real_of_two(a, f64::atan2)),
    def("math.copysign", 2..=2, |_, a| real_of_two(a, f64::copysign)),
    def("math.fmod", 2..=2, |_, a| real_of_two(a, |x, y| x % y)),
    def("math.hypot", 0..=MANY, |_, a| length(a.iter().map(float))),
    def("math.dist", 2..=2, |vm, a| match (vm.collect(&a[0])?, vm.collect(&a[1])?) {
        (p, q) if p.len() == q.len() => length(p.iter().zip(&q).map(|(x, y)| Ok(float(x)? - float(y)?))),
        _ => fail!(ValueError, "both points must have the same number of dimensions"),
    }),
    def("math.isfinite", 1..=1, |_, a| Ok(float(&a[0])?.is_finite().into())),
    def("math.isinf", 1..=1, |_, a| Ok(float(&a[0])?.is_infinite().into())),
    def("math.isnan", 1..=1, |_, a| Ok(float(&a[0])?.is_nan().into())),
    def("math.isclose", 2..=2, |_, a| {
        let (x, y) = (float(&a[0])?, float(&a[1])?);
        let (relative, absolute) =
            (a.keyword("rel_tol").map_or(Ok(1e-9), float)?, a.keyword("abs_tol").map_or(Ok(0.0), float)?);
        Ok((x == y
            || ((x - y).is_finite() && (x - y).abs() <= absolute.max(relative * x.abs().max(y.abs()))))
        .into())
    })
    .keywords(&["rel_tol", "abs_tol"]),
];

pub static FLOAT_METHODS: &[Builtin] =
    &[def("float.is_integer", 1..=1, |_, a| Ok((float(&a[0])?.fract() == 0.0).into()))];

fn real(a: Args, function: fn(f64) -> f64) -> Result<Object> {
    let x = float(&a[0])?;
    checked(function(x), &[x])
}

fn real_of_two(a: Args, function: fn(f64, f64) -> f64) -> Result<Object> {
    let (x, y) = (float(&a[0])?, float(&a[1])?);
    checked(function(x, y), &[x, y])
}

/// Where C gives a NaN or an infinity for ordinary arguments, Python raises.
fn checked(result: f64, arguments: &[f64]) -> Result<Object> {
    let overflowed = result.is_infinite() && arguments.iter().all(|x| x.is_finite());
    if (result.is_nan() && !arguments.iter().any(|x| x.is_nan())) || (overflowed && arguments[0] == 0.0) {
        fail!(ValueError, "math domain error");
    }
    if overflowed { fail!(OverflowError, "math range error") } else { Ok(result.into()) }
}

fn logarithm(of: &Object, log: fn(f64) -> f64) -> Result<Object> {
    match (float(of), of) {
        (Ok(x), _) if x > 0.0 || x.is_nan() => Ok(log(x).into()),
        (Err(_), Object::Big(n)) if n.is_positive() => {
            let fraction = (&**n >> (n.bits() - 128)).to_f64().unwrap_or_default() / 2f64.powi(128);
            Ok((log(fraction) + log(2.0) * n.bits() as f64).into())
        }
        (Ok(_), _) | (_, Object::Big(_)) => fail!(ValueError, "math domain error"),
        (Err(error), _) => Err(error),
    }
}

/// The length of a vector, with the errors of its squares and their sum carried along, so that it is
/// rounded correctly, as CPython's is.
fn length(coordinates: impl Iterator<Item = Result<f64>>) -> Result<Object> {
    let coordinates = coordinates.collect::<Result<Vec<f64>>>()?;
    let (mut sum, mut error) = (0.0, 0.0);
    for &x in &coordinates {
        let square = x * x;
        let next = sum + square;
        error += x.mul_add(x, -square) + (f64::max(sum, square) - next + f64::min(sum, square));
        sum = next;
    }
    if !(1e-290..1e290).contains(&sum) {
        return Ok(coordinates.into_iter().fold(0.0, f64::hypot).into());
    }
    let root = sum.sqrt();
    Ok(if error == 0.0 { root } else { root + ((-root).mul_add(root, sum) + error) / (2.0 * root) }.into())
}

fn whole(number: &Object, round: fn(f64) -> f64) -> Result<Object> {
    match number {
        Object::Float(x) => truncate(round(x.get())),
        _ if let Some(fraction) = number.as_fraction() => super::fractions::rounded(fraction, round),
        _ => Ok(integer(number)?.into_owned().into()),
    }
}

/// `abs(number)`.
pub fn absolute(vm: &mut Vm, number: &Object) -> Result<Object> {
    match number {
        Object::Float(x) => Ok(x.get().abs().into()),
        Object::Big(n) => Ok(n.abs().into()),
        _ if let Some(size) = vm.special(number, "__abs__", &[])? => Ok(size),
        _ if let Some(fraction) = number.as_fraction() => {
            vm.unary(if fraction.numerator.is_negative() { UnaryOp::Minus } else { UnaryOp::Plus }, number)
        }
        _ if let Some(n) = number.as_int() => {
            if n < 0 {
                vm.unary(UnaryOp::Minus, number)
            } else {
                Ok(n.into())
            }
        }
        _ => fail!(TypeError, "bad operand type for abs(): '{}'", number.type_name()),
    }
}

/// `float(value)`.
pub fn convert(value: &Object) -> Result<f64> {
    let Object::Str(text) = value else { return float(value) };
    let between_digits = |(at, _)| {
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let number =
        text.trim().replace('_', "").parse().ok().filter(|_| text.match_indices('_').all(between_digits));
    number.ok_or_else(|| error!(ValueError, "could not convert string to float: '{}'", &***text))
}

/// `round(number, ndigits)`, with ties to even.
pub fn round(vm: &mut Vm, a: Args) -> Result<Object> {
    let Some(places) = a.optional(1, "ndigits").map(index).transpose()? else {
        return whole(&a[0], f64::round_ties_even);
    };
    let x = if let Object::Float(x) = a[0] { Some(x.get()) } else { None };
    match x {
        Some(x) if !x.is_finite() || places > 400 => return Ok(x.into()),
        Some(x) if places >= 0 => return Ok(format!("{x:.*}", places as usize).parse().unwrap_or(x).into()),
        _ => {}
    }
    let n = integer(&whole(&a[0], f64::trunc)?)?.into_owned();
    let unit = vm.binary(
        BinaryOp::Power,
        &Object::Int(10),
        &Object::Int(places.saturating_neg().clamp(0, n.bits() as i64 + 1)),
    )?;
    let unit = integer(&unit)?;
    let (units, rest) = n.abs().div_rem(&unit);
    let beyond_half = (rest * 2u8).cmp(&unit).then(x.is_some_and(|x| x.fract() != 0.0).cmp(&false));
    let up = beyond_half.is_gt() || (beyond_half.is_eq() && units.is_odd());
    let rounded = Object::from((units + BigInt::from(up)) * &*unit * n.signum());
    x.map_or(Ok(rounded.clone()), |x| Ok(float(&rounded)?.copysign(x).into()))
}
