//! The memory that generated code shares with the run time.

/// This many words after the end of any sequence can be read, so short copies need no loop.
pub const SLACK: usize = 12;
/// A row of marks has this many more than the largest cell: for the cell of any xor of values, and one never set.
pub const SPARE_MARKS: usize = 4;
/// The turns of loops that one call may take: a fraction of a second.
pub const FUEL: u64 = 1 << 28;

/// The fields that generated code reads and writes. Those that end in `_at` and `_end` bound buffers.
#[repr(C)]
#[derive(Debug, Default)]
pub struct Context {
    pub keys_at: usize,
    pub keys_end: usize,
    pub records_at: usize,
    pub records_end: usize,
    pub arena_at: usize,
    pub arena_end: usize,
    pub stream_at: usize,
    pub stream_end: usize,
    /// The high word of the key, if it has two.
    pub key_high: u64,
    pub fuel: u64,
    /// The result of the whole code, or of its last call of [`perform`].
    pub answer: u64,
    /// A sweep's table and the flags of its runs, its stamps, its keys, and how far it is.
    pub cells: usize,
    pub runs: usize,
    pub marks: usize,
    pub step: i64,
    pub count: u64,
    pub passed: u64,
    pub skipped: u64,
    /// A descent's own address, and the turns that it has left.
    pub entry: usize,
    pub ration: i64,
    /// The lowest that the stack may reach before a call.
    pub stack_end: usize,
    /// The fuel that the last routine to return had left.
    pub fuel_left: u64,
    /// The address of the results of this code's cached functions.
    pub caches: usize,
    /// The address of the latest of those, as [`RECENT_CALLS`] of [`RecentCall`].
    pub recent_calls: usize,
    pub turn: Turn,
    /// The address of what the run time keeps of the loop that it is cutting up.
    pub pieces: usize,
    /// The address of what numbers streams, if keys are their numbers.
    pub numbering: usize,
    /// The address of the interpreter's side, if the code needs one.
    pub host: usize,
    /// The address of what takes the results of a function that is compiled by itself.
    pub taker: usize,
}

/// The most moves in a turn of a loop that is cut into pieces.
pub const MOST_MOVES: usize = 6;

/// One of the moves that a turn may make.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Made {
    /// Its parts: none if it was not made.
    pub parts: u64,
    pub keys: [u64; 2],
}

/// What generated code reports of one turn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    /// Two bits for the order of each pair of numbers that was compared.
    pub decisions: u64,
    pub moves: [Made; MOST_MOVES],
}

/// How many calls of cached functions generated code finds by itself.
pub const RECENT_CALLS: usize = 1 << 12;

/// A call of a cached function on one number or two: a tag that is not zero for the function, the numbers, and the
/// address of its result.
pub type RecentCall = [u64; 4];
