//! Cuts a loop into rays, by having generated code run chosen turns of it.
//!
//! Every comparison in the loop is of numbers that are affine in its variable. So two turns that decide all of
//! them alike have only such turns between them, and halving finds where each piece ends.

use grundy_core::Tag;

use crate::abi::{Context, MOST_MOVES, Made, Turn};

/// The ends of this many pieces are remembered, from whichever loops ran last. A prime spreads them.
const REMEMBERED: usize = 13;

/// Evenly spaced moves, to one position or to the sum of two.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    first: Made,
    steps: [u64; 2],
    count: u64,
}

impl Run {
    /// The moves from `first` to `last`, which are `count`.
    fn between(first: Made, last: Made, count: u64) -> Self {
        let step = |part: usize| match last.keys[part].wrapping_sub(first.keys[part]) as i64 {
            span if (part as u64) < first.parts && count > 1 => (span / (count - 1) as i64) as u64,
            _ => 0,
        };
        Self { first, steps: [step(0), step(1)], count: if first.parts == 0 { 0 } else { count } }
    }

    /// This run and the `next` as one, if they lie on one line. A test that cuts a loop often leaves the moves
    /// that it does not guard whole, and the solver knows a line by its far end.
    fn joined(self, next: Self) -> Option<Self> {
        if self.count == 0 || next.count == 0 {
            return Some(if self.count == 0 { next } else { self });
        }
        let mut steps = [0; 2];
        for (part, step) in steps.iter_mut().enumerate().take(self.first.parts as usize) {
            let last = self.first.keys[part].wrapping_add(self.steps[part].wrapping_mul(self.count - 1));
            *step = next.first.keys[part].wrapping_sub(last);
        }
        let is_on_line = |run: Self| run.count == 1 || run.steps == steps;
        (is_on_line(self) && is_on_line(next)).then_some(Self {
            steps,
            count: self.count + next.count,
            ..self
        })
    }

    /// Appends it to the buffer of records, unless that is full.
    fn write(self, context: &mut Context) -> Option<()> {
        let Self { first: Made { parts, keys }, steps, count } = self;
        let record: &[u64] = match parts {
            _ if count == 0 => &[],
            1 => &[Tag::Ray.header(3), keys[0], steps[0], count],
            _ => &[Tag::SumRay.header(5), keys[0], steps[0], keys[1], steps[1], count],
        };
        if context.records_end - context.records_at < size_of_val(record) {
            return None;
        }
        // SAFETY: the context's buffer of records is live, and has room.
        unsafe { (context.records_at as *mut u64).copy_from_nonoverlapping(record.as_ptr(), record.len()) };
        context.records_at += size_of_val(record);
        Some(())
    }
}

/// How far the cutting of a loop is.
#[derive(Debug, Default)]
pub struct Pieces {
    /// The first turn of this piece, and its index.
    first: Turn,
    start: u64,
    /// The last turn that is known to be like the first, and the index of the earliest that is known not to be.
    alike: (u64, Turn),
    unlike: u64,
    /// For each move of a turn, the run that later pieces may add to.
    runs: [Run; MOST_MOVES],
    /// By a hash of a piece's decisions, where such a piece last ended. The next position's is likely near.
    ends: [u64; REMEMBERED],
}

impl Pieces {
    fn last_end(&mut self) -> &mut u64 {
        &mut self.ends[(self.first.decisions % REMEMBERED as u64) as usize]
    }

    /// A turn between the last that is alike and the first that is not.
    fn next_index(&mut self, count: u64) -> u64 {
        if self.unlike == count {
            return count - 1;
        }
        let (open, end) = (self.alike.0 + 1..self.unlike, *self.last_end());
        let likely = [end, end.wrapping_sub(1), end + 1, end.wrapping_sub(2)];
        likely.into_iter().find(|index| open.contains(index)).unwrap_or(self.alike.0.midpoint(self.unlike))
    }

    /// Ends the piece, and with `is_last` the loop.
    fn end_piece(&mut self, context: &mut Context, moves: usize, is_last: bool) -> Option<()> {
        if !is_last {
            *self.last_end() = self.unlike;
        }
        for (at, run) in self.runs[..moves].iter_mut().enumerate() {
            let next = Run::between(self.first.moves[at], self.alike.1.moves[at], self.unlike - self.start);
            *run = run.joined(next).or_else(|| run.write(context).map(|()| next))?;
            if is_last {
                run.write(context)?;
            }
        }
        self.start = self.unlike;
        Some(())
    }
}

/// Most loops make one move, and then a call to copy memory would cost more than all else here.
#[inline(always)]
fn copy_moves(from: &Turn, to: &mut Turn, moves: usize) {
    to.moves[0] = from.moves[0];
    if moves > 1 {
        to.moves = from.moves;
    }
}

/// Takes the turn at `index` of `count`, which may make so many `moves`. It gives the index of the next turn to
/// run: `count` if none is needed, and -1 if the buffer of moves is full. Turn 0 comes first, and only once.
pub unsafe extern "C" fn next_turn(context: &mut Context, index: u64, count: u64, moves: usize) -> i64 {
    // SAFETY: the machine that runs the code set the address of its own, which nothing else is using.
    let pieces = unsafe { &mut *(context.pieces as *mut Pieces) };
    if index == 0 {
        pieces.start = 0;
        pieces.runs[..moves].fill(Run::default());
    }
    if index == pieces.start {
        (pieces.first.decisions, pieces.alike.0, pieces.unlike) = (context.turn.decisions, index, count);
        copy_moves(&context.turn, &mut pieces.first, moves);
        copy_moves(&context.turn, &mut pieces.alike.1, moves);
    } else if context.turn.decisions == pieces.first.decisions {
        pieces.alike.0 = index;
        copy_moves(&context.turn, &mut pieces.alike.1, moves);
    } else {
        pieces.unlike = index;
    }
    if pieces.alike.0 + 1 < pieces.unlike {
        return pieces.next_index(count) as i64;
    }
    pieces.end_piece(context, moves, pieces.unlike == count).map_or(-1, |()| pieces.start as i64)
}
