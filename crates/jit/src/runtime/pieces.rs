//! Cuts a loop into rays, by having generated code run chosen turns of it.
//!
//! Every comparison in the loop is of numbers that are affine in its variable. So two turns that decide all of
//! them alike have only such turns between them, and halving finds where each piece ends.

use grundy_core::Tag;

use crate::abi::{Context, Pieces};

/// Takes the turn that was just run, and gives the index of the next: `count` if none is needed, and -1 if
/// the buffer of moves is full.
pub unsafe extern "C" fn next_turn(context: &mut Context, count: u64) -> i64 {
    let Pieces { turn, index, start, first, alike, unlike } = &mut context.pieces;
    if index == start {
        (*first, *alike, *unlike) = (*turn, (*index, *turn), count);
    } else if turn.decisions == first.decisions {
        *alike = (*index, *turn);
    } else {
        *unlike = *index;
    }
    if alike.0 + 1 < *unlike {
        *index = if index == start { count - 1 } else { alike.0.midpoint(*unlike) };
        return *index as i64;
    }
    let steps = alike.0 - *start;
    let step =
        |part: usize| (alike.1.keys[part].wrapping_sub(first.keys[part]) as i64 / steps.max(1) as i64) as u64;
    let record: &[u64] = match first.parts {
        0 => &[],
        1 => &[Tag::Ray.header(3), first.keys[0], step(0), steps + 1],
        _ => &[Tag::SumRay.header(5), first.keys[0], step(0), first.keys[1], step(1), steps + 1],
    };
    if context.records_end - context.records_at < size_of_val(record) {
        return -1;
    }
    // SAFETY: the context's buffer of records is live, and has room.
    unsafe { (context.records_at as *mut u64).copy_from_nonoverlapping(record.as_ptr(), record.len()) };
    context.records_at += size_of_val(record);
    (*start, *index) = (*unlike, *unlike);
    *index as i64
}
