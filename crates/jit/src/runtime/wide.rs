//! Calls from generated code on [wide integers](grundy_keys::limbs), which it holds as the address of their
//! number of limbs, and then those.

use grundy_interpreter::ir::BinaryOp;
use grundy_keys::limbs;

use crate::abi::Context;

pub const WIDE_OPERATORS: [BinaryOp; 11] = [
    BinaryOp::Add,
    BinaryOp::Subtract,
    BinaryOp::Multiply,
    BinaryOp::FloorDivide,
    BinaryOp::Modulo,
    BinaryOp::Power,
    BinaryOp::And,
    BinaryOp::Or,
    BinaryOp::Xor,
    BinaryOp::ShiftLeft,
    BinaryOp::ShiftRight,
];

/// # Safety
/// `address` must be that of a wide integer, which outlives the slice.
pub(super) unsafe fn limbs_at<'a>(address: *const u64) -> &'a [u64] {
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(address.add(1), *address as usize) }
}

/// The address of the result in the arena, or 0 if there is none.
pub unsafe extern "C" fn wide_arithmetic(
    context: &mut Context,
    op: usize,
    a: *const u64,
    b: *const u64,
) -> usize {
    let address = context.arena_at;
    if context.arena_end - address < 8 * (1 + limbs::ROOM) {
        return 0;
    }
    // SAFETY: the operands are wide integers, and the arena has that many words that nothing else uses.
    unsafe {
        let result = address as *mut u64;
        let Some(length) =
            limbs::apply(WIDE_OPERATORS[op], limbs_at(a), limbs_at(b), &mut *result.add(1).cast())
        else {
            return 0;
        };
        result.write(length as u64);
        context.arena_at += 8 * (1 + length);
    }
    address
}

pub unsafe extern "C" fn wide_compare(a: *const u64, b: *const u64) -> i64 {
    // SAFETY: both are wide integers.
    unsafe { limbs::compare(limbs_at(a), limbs_at(b)) as i64 }
}

/// What `count` says of the lower limbs and the highest, or -1 for a negative integer.
unsafe fn of_natural(address: *const u64, count: impl Fn(&[u64], u64) -> u32) -> i64 {
    // SAFETY: the caller's promise.
    match unsafe { limbs_at(address) } {
        [lower @ .., highest] if highest >> 63 == 0 => count(lower, *highest).into(),
        _ => -1,
    }
}

pub unsafe extern "C" fn wide_bit_length(address: *const u64) -> i64 {
    // SAFETY: it is a wide integer.
    unsafe { of_natural(address, |lower, highest| 64 * (lower.len() as u32 + 1) - highest.leading_zeros()) }
}

pub unsafe extern "C" fn wide_bit_count(address: *const u64) -> i64 {
    // SAFETY: it is a wide integer.
    unsafe {
        of_natural(address, |lower, highest| {
            lower.iter().chain([&highest]).map(|limb| limb.count_ones()).sum()
        })
    }
}
