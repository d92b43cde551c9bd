//! Integers of a few words, as wide bit boards need them: two's complement, the lowest limb first, and no
//! limb that only repeats the sign. Unlike the interpreter's, they seldom need an allocator.

use std::cmp::Ordering;

use grundy_interpreter::ir::BinaryOp;
use num_bigint::BigInt;
use num_integer::Integer;

/// Longer integers are left to the interpreter, so that every operation here is quick.
pub const MOST_LIMBS: usize = 64;
/// The limbs that a result may take before it is trimmed.
pub const ROOM: usize = 2 * MOST_LIMBS;

/// Whether `number` has at most [`MOST_LIMBS`].
pub fn fits(number: &BigInt) -> bool {
    number.bits() < 64 * MOST_LIMBS as u64
}

/// The limbs of `number`, if it fits.
pub fn limbs_of(number: &BigInt) -> Option<Vec<u64>> {
    let mut bytes = fits(number).then(|| number.to_signed_bytes_le())?;
    let sign = (*bytes.last()? as i8 >> 7) as u8;
    bytes.resize(bytes.len().next_multiple_of(8), sign);
    Some(bytes.as_chunks().0.iter().map(|&limb| u64::from_le_bytes(limb)).collect())
}

/// The integer that has these limbs.
pub fn number_of(limbs: &[u64]) -> BigInt {
    BigInt::from_signed_bytes_le(&limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>())
}

fn sign(limb: u64) -> u64 {
    (limb as i64 >> 63) as u64
}

/// The limb at `index`, which past the end is the sign.
#[inline]
fn limb(number: &[u64], index: usize) -> u64 {
    number.get(index).copied().unwrap_or_else(|| sign(number[number.len() - 1]))
}

/// Writes `a op b` to `out`, and returns its length. There is none for an error, or a result too long.
pub fn apply(op: BinaryOp, a: &[u64], b: &[u64], out: &mut [u64; ROOM]) -> Option<usize> {
    fn fill(out: &mut [u64], length: usize, mut next: impl FnMut(usize) -> u64) -> Option<usize> {
        out.get_mut(..length)?.iter_mut().enumerate().for_each(|(at, limb)| *limb = next(at));
        Some(length)
    }
    let (longer, count) =
        (a.len().max(b.len()), if let &[count @ ..=0xFFFF] = b { Some(count as usize) } else { None });
    let joined = |low: u64, high: u64| u128::from(high) << 64 | u128::from(low);
    let mut length = match op {
        BinaryOp::And => fill(out, longer, |at| limb(a, at) & limb(b, at)),
        BinaryOp::Or => fill(out, longer, |at| limb(a, at) | limb(b, at)),
        BinaryOp::Xor => fill(out, longer, |at| limb(a, at) ^ limb(b, at)),
        BinaryOp::Add | BinaryOp::Subtract => {
            let mut carry = op == BinaryOp::Subtract;
            let flip = u64::from(carry).wrapping_neg();
            fill(out, longer + 1, |at| {
                let sum;
                (sum, carry) = limb(a, at).carrying_add(limb(b, at) ^ flip, carry);
                sum
            })
        }
        BinaryOp::ShiftLeft => {
            let (words, bits) = (count? / 64, count? % 64);
            let from = |at: usize, back| at.checked_sub(words + back).map_or(0, |at| limb(a, at));
            fill(out, a.len() + words + 1, |at| (joined(from(at, 1), from(at, 0)) << bits >> 64) as u64)
        }
        BinaryOp::ShiftRight => {
            let (words, bits) = (count? / 64, count? % 64);
            let length = a.len().saturating_sub(words).max(1);
            fill(out, length, |at| (joined(limb(a, at + words), limb(a, at + words + 1)) >> bits) as u64)
        }
        BinaryOp::Multiply => {
            let product = out.get_mut(..a.len() + b.len())?;
            product.fill(0);
            for row in 0..product.len() {
                product[row..].iter_mut().enumerate().fold(0, |carry, (at, sum)| {
                    let high;
                    (*sum, high) = limb(a, row).carrying_mul_add(limb(b, at), carry, *sum);
                    high
                });
            }
            Some(product.len())
        }
        BinaryOp::FloorDivide | BinaryOp::Modulo => divide(op, a, b, out),
        BinaryOp::Power => {
            let (base, exponent) = (number_of(a), count? as u64);
            let is_short = base.bits() * exponent <= 64 * ROOM as u64;
            write(&is_short.then(|| base.pow(exponent as u32))?, out)
        }
        BinaryOp::Divide => None,
    }?;
    while length > 1 && out[length - 1] == sign(out[length - 2]) {
        length -= 1;
    }
    (length <= MOST_LIMBS).then_some(length)
}

/// Writes the quotient or the remainder to `out`, and returns a length that holds it.
fn divide(op: BinaryOp, a: &[u64], b: &[u64], out: &mut [u64; ROOM]) -> Option<usize> {
    match *b {
        [0] => None,
        [divisor] if sign(divisor) | limb(a, a.len()) == 0 => {
            let (divisor, mut remainder) = (u128::from(divisor), 0);
            for (quotient, &limb) in out.get_mut(..a.len())?.iter_mut().zip(a).rev() {
                let part = remainder << 64 | u128::from(limb);
                (*quotient, remainder) = ((part / divisor) as u64, part % divisor);
            }
            if op == BinaryOp::FloorDivide {
                return Some(a.len());
            }
            out[0] = remainder as u64;
            Some(1)
        }
        // A long or a negative operand is rare enough to pay for an allocator.
        _ => {
            let (quotient, remainder) = number_of(a).div_mod_floor(&number_of(b));
            write(if op == BinaryOp::FloorDivide { &quotient } else { &remainder }, out)
        }
    }
}

fn write(number: &BigInt, out: &mut [u64; ROOM]) -> Option<usize> {
    let limbs = limbs_of(number)?;
    out[..limbs.len()].copy_from_slice(&limbs);
    Some(limbs.len())
}

/// The order of two integers.
pub fn compare(a: &[u64], b: &[u64]) -> Ordering {
    let longer = a.len().max(b.len());
    let from_top = |number| (0..longer).rev().map(move |at| limb(number, at));
    sign(b[b.len() - 1]).cmp(&sign(a[a.len() - 1])).then_with(|| from_top(a).cmp(from_top(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limbs_reckon_as_big_integers_do() {
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..20_000 {
            let [a, b] = [(); 2].map(|()| {
                let edges = [0, 1, u64::MAX, 1 << 63, u64::MAX >> 1, random.u64(..)];
                number_of(&Vec::from_iter((0..random.usize(1..5)).map(|_| edges[random.usize(..6)])))
            });
            let (count, limbs) = (random.u32(..300), |number: &BigInt| limbs_of(number).unwrap());
            assert_eq!(compare(&limbs(&a), &limbs(&b)), a.cmp(&b), "{a} and {b}");
            let divisor = if b == BigInt::ZERO { BigInt::from(7) } else { b.clone() };
            assert_eq!(apply(BinaryOp::Modulo, &limbs(&a), &[0], &mut [0; ROOM]), None);
            for (op, b, wanted) in [
                (BinaryOp::FloorDivide, &divisor, a.div_floor(&divisor)),
                (BinaryOp::Modulo, &divisor, a.mod_floor(&divisor)),
                (BinaryOp::Power, &(count % 9).into(), a.pow(count % 9)),
                (BinaryOp::And, &b, &a & &b),
                (BinaryOp::Or, &b, &a | &b),
                (BinaryOp::Xor, &b, &a ^ &b),
                (BinaryOp::Add, &b, &a + &b),
                (BinaryOp::Subtract, &b, &a - &b),
                (BinaryOp::Multiply, &b, &a * &b),
                (BinaryOp::ShiftLeft, &count.into(), &a << count),
                (BinaryOp::ShiftRight, &count.into(), &a >> count),
            ] {
                let mut out = [0; ROOM];
                let length = apply(op, &limbs(&a), &limbs(b), &mut out).unwrap();
                assert_eq!(out[..length], limbs(&wanted), "{a} {op:?} {b}");
            }
        }
    }
}
