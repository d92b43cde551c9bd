//! The keys of positions that are too wide to be their own: the numbers of their streams.

use grundy_core::{Limits, SharedInterner};

use crate::abi::Context;

/// What gives out those numbers, on any thread.
#[derive(Clone, Copy, Debug)]
pub struct Numbering<'n> {
    pub streams: &'n SharedInterner,
    pub limits: &'n Limits,
}

impl Numbering<'_> {
    /// The code's input for the position `key`, which points into `stream`.
    #[inline]
    pub(super) fn open(self, key: u64, stream: &mut Vec<u64>) -> u64 {
        stream.clear();
        self.streams.read(key, stream);
        // The last field is read as a whole word.
        stream.push(0);
        stream.as_ptr() as u64
    }
}

/// The key of the stream that ends at `end`, or -1.
pub unsafe extern "C" fn intern(context: &mut Context, end: *mut u8) -> i64 {
    // SAFETY: `Machine::run` set the address of a live numbering, or none. The stream's buffer has two words past
    // the last place that code writes at.
    unsafe {
        let Some(numbering) = (context.numbering as *const Numbering).as_ref() else { return -1 };
        end.cast::<u64>().write_unaligned(0);
        let words = std::slice::from_raw_parts(
            context.stream_at as *const u64,
            (end as usize - context.stream_at).div_ceil(8),
        );
        numbering.streams.intern(words, numbering.limits).map_or(-1, |key| key as i64)
    }
}
