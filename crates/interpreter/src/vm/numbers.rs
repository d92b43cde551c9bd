//! Arithmetic on integers of any size and on floats.

use std::borrow::Cow;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use super::Vm;
use crate::ir::BinaryOp;
use crate::{Error, Object, Result};

/// The most bits in an integer: about 1.26 million digits. One operation on such numbers takes a moment,
/// and cannot be interrupted.
const MAX_BITS: u64 = 1 << 22;

/// `a op b`, if it is an integer that fits and no error.
#[inline(always)]
pub fn small(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    // Many processors divide 32-bit numbers several times faster.
    let narrow = (a | b) as u64 >> 32 == 0;
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Subtract => a.checked_sub(b),
        // WebAssembly has no flag for overflow, and would call a routine for the product of 128 bits.
        BinaryOp::Multiply if cfg!(target_family = "wasm") && (a | b) as u64 >> 31 == 0 => Some(a * b),
        BinaryOp::Multiply => a.checked_mul(b),
        BinaryOp::FloorDivide if narrow => (a as u32).checked_div(b as u32).map(i64::from),
        BinaryOp::Modulo if narrow => (a as u32).checked_rem(b as u32).map(i64::from),
        BinaryOp::FloorDivide => {
            a.checked_div(b).map(|quotient| quotient - i64::from(a % b != 0 && (a ^ b) < 0))
        }
        BinaryOp::Modulo => {
            a.checked_rem(b).map(|rest| if rest != 0 && (rest ^ b) < 0 { rest + b } else { rest })
        }
        BinaryOp::Power => a.checked_pow(u32::try_from(b).ok()?),
        BinaryOp::ShiftLeft => (0..64).contains(&b).then(|| a << b).filter(|shifted| shifted >> b == a),
        BinaryOp::ShiftRight => (b >= 0).then(|| a >> b.min(63)),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        BinaryOp::Divide => None,
    }
}

/// The integer that `object` must be.
pub fn integer(object: &Object) -> Result<Cow<'_, BigInt>> {
    match object {
        Object::Big(n) => Ok(Cow::Borrowed(n)),
        _ => index(object).map(|n| Cow::Owned(n.into())),
    }
}

/// The integer of 64 bits that `object` must be.
#[inline]
pub fn index(object: &Object) -> Result<i64> {
    object.as_int().ok_or_else(|| match object {
        Object::Big(_) => error!(OverflowError, "this integer is too large for an index or a count"),
        _ => with_division_hint(
            error!(TypeError, "'{}' object cannot be interpreted as an integer", object.type_name()),
            object,
        ),
    })
}

/// Adds the likeliest cause to an error about a `culprit` that is a float.
pub fn with_division_hint(error: Error, culprit: &Object) -> Error {
    error.or_hint(
        matches!(culprit, Object::Float(_)).then(|| "`/` gives a float; `//` divides integers".into()),
    )
}

/// The float nearest to the number that `object` must be.
pub fn float(object: &Object) -> Result<f64> {
    if let Some(fraction) = object.as_fraction() {
        return fraction.to_float();
    }
    match object {
        Object::Float(x) => Ok(x.get()),
        Object::Big(n) => n
            .to_f64()
            .filter(|x| x.is_finite())
            .ok_or_else(|| error!(OverflowError, "int too large to convert to float")),
        _ => object
            .as_int()
            .map(|n| n as f64)
            .ok_or_else(|| error!(TypeError, "must be real number, not {}", object.type_name())),
    }
}

/// `int(x)`.
pub fn truncate(x: f64) -> Result<Object> {
    match BigInt::from_f64(x.trunc()) {
        _ if x.abs() < 9e18 => Ok(Object::Int(x as i64)),
        Some(n) => Ok(n.into()),
        None if x.is_nan() => fail!(ValueError, "cannot convert float NaN to integer"),
        None => fail!(OverflowError, "cannot convert float infinity to integer"),
    }
}

impl Vm {
    /// Fails if an integer of this many bits is too large, or there is no time for it.
    pub(crate) fn allow_bits(&mut self, bits: u64) -> Result<()> {
        if bits > MAX_BITS {
            let error = error!(OverflowError, "the result would have more than {MAX_BITS} bits");
            return Err(error.hint("if only a remainder matters, take it as you go, as `pow(a, b, m)` does"));
        }
        if bits > 1 << 14 { self.poll() } else { Ok(()) }
    }

    /// `a op b`, if both are numbers that `op` takes.
    pub(super) fn arithmetic(&mut self, op: BinaryOp, a: &Object, b: &Object) -> Result<Option<Object>> {
        use Object::{Big, Bool, Float, Int};
        if let (Some(x), Some(y)) = (a.as_int(), b.as_int()) {
            match small(op, x, y) {
                Some(bit)
                    if matches!(
                        (a, op, b),
                        (Bool(_), BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, Bool(_))
                    ) =>
                {
                    return Ok(Some((bit != 0).into()));
                }
                Some(result) => return Ok(Some(Int(result))),
                None if op == BinaryOp::Divide && (x.unsigned_abs() | y.unsigned_abs()) < 1 << 53 => {
                    return on_floats(op, x as f64, y as f64);
                }
                None => {}
            }
        }
        match (a, b) {
            (Int(_) | Bool(_) | Big(_), Int(_) | Bool(_) | Big(_)) => {
                self.on_integers(op, &*integer(a)?, &*integer(b)?).map(Some)
            }
            (Int(_) | Bool(_) | Big(_) | Float(_), Int(_) | Bool(_) | Big(_) | Float(_)) => {
                on_floats(op, float(a)?, float(b)?)
            }
            _ => Ok(None),
        }
    }

    fn on_integers(&mut self, op: BinaryOp, a: &BigInt, b: &BigInt) -> Result<Object> {
        use BinaryOp::*;
        let count = || b.to_u64().unwrap_or(u64::MAX);
        self.allow_bits(match op {
            Divide | FloorDivide | Modulo if b.is_zero() => fail!(ZeroDivisionError, "division by zero"),
            ShiftLeft | ShiftRight if b.is_negative() => fail!(ValueError, "negative shift count"),
            Power if b.is_negative() => {
                return power(float(&a.clone().into())?, float(&b.clone().into())?).map(Object::from);
            }
            Power if a.bits() > 1 => (a.bits() - 1).saturating_mul(count()),
            ShiftLeft if !a.is_zero() => a.bits().saturating_add(count()),
            Multiply => a.bits() + b.bits(),
            _ => a.bits().max(b.bits()).min(MAX_BITS),
        })?;
        Ok(Object::from(match op {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide => return quotient(a, b).map(Object::from),
            FloorDivide => a.div_floor(b),
            Modulo => a.mod_floor(b),
            // The powers of 0, 1 and -1 repeat.
            Power => a.pow(b.to_u32().unwrap_or(2 + u32::from(b.is_odd()))),
            ShiftLeft if a.is_zero() => BigInt::ZERO,
            ShiftLeft => a << count(),
            ShiftRight => a >> count().min(a.bits() + 1),
            And => a & b,
            Or => a | b,
            Xor => a ^ b,
        }))
    }
}

/// `a / b`, rounded once.
fn quotient(a: &BigInt, b: &BigInt) -> Result<f64> {
    // Two bits more than the float keeps, the last of which also records whether anything was left over.
    let exponent = (a.bits() as i64 - b.bits() as i64).max(-1021) - 55;
    let (top, bottom) = (a.magnitude() << (-exponent).max(0), b.magnitude() << exponent.max(0));
    let (whole, rest) = top.div_rem(&bottom);
    let scaled = whole.to_u64().unwrap_or_default() | u64::from(!rest.is_zero());
    let spare = (u64::BITS - scaled.leading_zeros()).max(55) - 53;
    let (kept, dropped, half) = (scaled >> spare, scaled & ((1 << spare) - 1), 1 << (spare - 1));
    let rounded = kept + u64::from(dropped > half || (dropped == half && kept % 2 == 1));
    let exponent = (exponent + i64::from(spare)).min(2000) as i32;
    let magnitude = rounded as f64 * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2);
    if magnitude.is_infinite() {
        fail!(OverflowError, "integer division result too large for a float");
    }
    Ok(if a.is_negative() == b.is_negative() { magnitude } else { -magnitude })
}

fn on_floats(op: BinaryOp, a: f64, b: f64) -> Result<Option<Object>> {
    use BinaryOp::*;
    Ok(Some(Object::from(match op {
        Divide | FloorDivide | Modulo if b == 0.0 => fail!(ZeroDivisionError, "division by zero"),
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a / b,
        FloorDivide | Modulo => {
            let rest = a % b;
            let borrow = rest != 0.0 && (rest < 0.0) != (b < 0.0);
            let times = (a - rest) / b - f64::from(borrow);
            match op {
                Modulo if borrow => rest + b,
                Modulo => rest.copysign(b),
                _ if times == 0.0 => 0f64.copysign(a / b),
                _ => times.floor() + f64::from(times - times.floor() > 0.5),
            }
        }
        Power => power(a, b)?,
        ShiftLeft | ShiftRight | And | Or | Xor => return Ok(None),
    })))
}

fn power(a: f64, b: f64) -> Result<f64> {
    let result = a.powf(b);
    match result {
        _ if result.is_finite() || !a.is_finite() || !b.is_finite() => Ok(result),
        _ if a == 0.0 => fail!(ZeroDivisionError, "0.0 cannot be raised to a negative power"),
        _ if result.is_nan() => {
            Err(Error::new("this power is a complex number, and those are not supported"))
        }
        _ => fail!(OverflowError, "the power is too large for a float"),
    }
}
