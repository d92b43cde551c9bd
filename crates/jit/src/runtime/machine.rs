//! Running generated code.

use std::mem::MaybeUninit;
use std::rc::Rc;

use grundy_core::{
    Dense, Goal, Halt, KNOWN, Key, Ledger, Limits, Moves, OnUnsolved, Ray, SweepKind, Swept, WideKey, Width,
};
use grundy_interpreter::{List, Object};
use grundy_keys::Pool;
use memmap2::MmapMut;

use super::caches::Caches;
use super::exchange::Copied;
use super::giver::Giver;
use super::host::Host;
use super::numbering::Numbering;
use super::objects::{Builder, Copier, allot};
use super::pieces::Pieces;
use super::taker::Taker;
use crate::abi::{Context, Deopt, Exchange, Exit, FUEL, SLACK, SPARE_MARKS, Ty};
use crate::asm::Code;

const ARENA_WORDS: usize = 1 << 23;
/// The address space that a hot loop may fill. The interpreter's objects for as much may be larger yet.
const LOOP_BYTES: u64 = 1 << 31;
const LOOP_SHARE_OF_MEMORY: u64 = 3;
/// The longest stream of a wide position.
const STREAM_WORDS: usize = 1 << 14;
/// A descent has the stack for some tens of thousands of moves, and marks for as many rows of small values. Longer
/// play is mostly of one count, which a sweep does better.
const DESCENT_STACK: usize = 4 << 20;
const DESCENT_MARKS: usize = 1 << 22;
/// A thread's own stack will do if it has this much left, since a new one costs more than a short descent.
const LEAST_DESCENT_STACK: usize = 1 << 20;
/// A stamp has 32 bits, and one descent's ration lasts for fewer calls than this.
const LAST_STAMP: u64 = 1 << 31;
/// The stack that the run time's functions may need below the last frame of generated code.
const SPARE_STACK: usize = 256 << 10;
/// The results of cached functions are kept for so many pieces of code: two sides, an ending and a sweep.
const CACHED_CODES: usize = 4;
const FIRST_ROOM: usize = 256;
/// A position with more words of moves is left to the interpreter, which has a limit on them.
const MOST_ROOM: usize = 1 << 24;

/// One thread's memory for running code. Its pages cost nothing until they are used.
#[derive(Debug)]
pub struct Machine {
    context: Context,
    arena: Box<[MaybeUninit<u64>]>,
    arena_start: usize,
    stream: Box<[MaybeUninit<u64>]>,
    /// The stream of the position being expanded.
    input: Vec<u64>,
    marks: Vec<u32>,
    /// Those of descents, which last from call to call, and the latest stamp that they may bear.
    descent_marks: Option<MmapMut>,
    stamp: u64,
    pieces: Box<Pieces>,
    /// By the serial numbers of the pieces of code that ran last.
    caches: Vec<(u64, Caches)>,
    /// Turns of loops since the limits were last looked at.
    unchecked: u64,
}

/// What generated code is run on.
pub struct Input<'r, 'h> {
    pub key: WideKey,
    pub numbering: Option<Numbering<'r>>,
    pub host: Option<&'r mut Host<'h>>,
}

impl Input<'_, '_> {
    /// A word for code that needs nothing else.
    fn of(word: u64) -> Self {
        Self { key: word.into(), numbering: None, host: None }
    }
}

impl Machine {
    pub fn new() -> Self {
        let (arena, stream) =
            (Box::new_uninit_slice(ARENA_WORDS + SLACK), Box::new_uninit_slice(STREAM_WORDS + 2));
        let mut machine = Self {
            context: Context::default(),
            arena,
            arena_start: 0,
            stream,
            input: Vec::new(),
            marks: Vec::new(),
            descent_marks: None,
            stamp: 0,
            pieces: Box::default(),
            caches: Vec::new(),
            unchecked: 0,
        };
        machine.arena_start = machine.arena.as_mut_ptr() as usize;
        machine.context.arena_end = machine.arena_start + 8 * ARENA_WORDS;
        machine.context.stream_at = machine.stream.as_mut_ptr() as usize;
        machine.context.stream_end = machine.context.stream_at + 8 * STREAM_WORDS;
        machine
    }

    /// Runs `code`, and gives the index of the exit by which it gave up, if it did.
    #[inline]
    fn run(&mut self, code: &Code, input: &mut Input, fuel: u64) -> Result<(), usize> {
        self.context.arena_at = self.arena_start;
        self.context.fuel = fuel;
        let Input { key, numbering, host } = input;
        let word = numbering.map_or(key.low(), |numbering| numbering.open(key.low(), &mut self.input));
        self.context.key_high = (*key >> u64::BITS) as u64;
        self.context.numbering =
            numbering.as_ref().map_or(0, |numbering| std::ptr::from_ref(numbering) as usize);
        self.context.host = host.as_mut().map_or(0, |host| {
            host.begin();
            std::ptr::from_mut::<Host>(host) as usize
        });
        self.context.pieces = &raw mut *self.pieces as usize;
        if code.has_routines {
            self.allow_calls(code);
        }
        // SAFETY: the context's buffers are live, and `host` and `perform` check that there is a host.
        let status = unsafe { code.call(&mut self.context, word) };
        self.unchecked += fuel - self.context.fuel;
        let Some(exit) = status.checked_sub(1) else { return Ok(()) };
        let Exit { span, deopt } = code.exits[exit];
        assert!(deopt != Deopt::FalseAssumption, "the code for {span:?} made a false assumption");
        Err(exit)
    }

    /// Tells `code` how far this thread's stack goes, and where its cached results are.
    fn allow_calls(&mut self, code: &Code) {
        let top = 0_u8;
        let room =
            stacker::remaining_stack().unwrap_or(0).saturating_sub(SPARE_STACK + 2 * code.largest_frame);
        self.context.stack_end = (&raw const top).addr() - room;
        let at = self.caches.iter().position(|(serial, _)| *serial == code.serial).unwrap_or_else(|| {
            self.caches.truncate(CACHED_CODES - 1);
            self.caches.insert(0, (code.serial, Caches::default()));
            0
        });
        self.context.recent_calls = self.caches[at].1.recent_calls();
        self.context.caches = &raw mut self.caches[at].1 as usize;
    }

    /// The turns of loops that the last run took, if it did not give up.
    pub fn turns(&self) -> u64 {
        FUEL - self.context.fuel
    }

    /// Runs code for an ending.
    pub fn ending(&mut self, code: &Code, mut input: Input) -> Result<i64, usize> {
        self.run(code, &mut input, FUEL).map(|()| self.context.answer as i64)
    }

    /// Runs the code of a function on `arguments`, unless they are not of these `types`.
    pub fn invoke(
        &mut self,
        code: &Code,
        (arguments, types): (&[Object], &[Ty]),
        mut taker: Taker,
    ) -> Option<Result<(), usize>> {
        let (mut at, end) = (self.arena_start, self.context.arena_end);
        let mut copier = Copier {
            allocate: &mut |words| allot(&mut at, end, words),
            handles: None,
            copied: &mut Vec::new(),
        };
        let words = copier.store(arguments.iter().zip(types))?;
        let start = std::mem::replace(&mut self.arena_start, at);
        self.context.taker = &raw mut taker as usize;
        let ran = self.run(code, &mut Input::of(words as u64), FUEL);
        self.arena_start = start;
        if let Some(panic) = taker.panic {
            std::panic::resume_unwind(panic);
        }
        Some(ran)
    }

    /// Runs the code of a hot loop on `taken`. It gives the objects that the code gives, unless that gives up, and then
    /// no list has changed. A comprehension's items may be added to those that it has `gathered` instead, and then give none.
    pub fn run_loop(
        code: &Code,
        exchange: &Exchange,
        known: &[Object],
        taken: &[Object],
        gathered: Option<&Rc<List>>,
        limits: &Limits,
    ) -> Option<Vec<Option<Object>>> {
        let bytes = LOOP_BYTES.min(limits.memory() / LOOP_SHARE_OF_MEMORY) as usize;
        let mut arena = MmapMut::map_anon(bytes + 8 * SLACK).ok()?;
        #[cfg(target_os = "linux")]
        // Only advice: small pages give the same answers.
        let _ = arena.advise(memmap2::Advice::HugePage);
        let (mut at, mut copied) = (arena.as_mut_ptr() as usize, Copied::default());
        let end = at + bytes;
        let allocate = &mut |words| allot(&mut at, end, words);
        let mut copier = Copier { allocate, handles: None, copied: &mut Vec::new() };
        let words =
            exchange.taken.iter().zip(taken).map(|((_, ty), object)| copied.word(object, ty, &mut copier));
        let words: Vec<u64> = words.collect::<Option<_>>()?;

        let mut machine = Self::new();
        (machine.arena_start, machine.context.arena_end) = (at, end);
        machine.run(code, &mut Input::of(words.as_ptr() as u64), FUEL).ok()?;
        let pool = &Pool::default();
        let builder = Builder { known, handles: &[], pool, lent: None };
        // SAFETY: the code has left the address of a word of each of these types, in an arena that is still live.
        Some(unsafe {
            let words =
                std::slice::from_raw_parts(machine.context.answer as *const u64, exchange.given.len());
            let mut giver = Giver::new(copied, builder, limits);
            let given = exchange.given.iter().zip(words).map(|((var, ty), &word)| {
                let packed =
                    gathered.filter(|_| var.is_none()).and_then(|list| giver.pack_into(list, ty, word));
                packed.is_none().then(|| giver.object(ty, word))
            });
            given.collect()
        })
    }

    /// Runs code that lists moves. If it gives up, `moves` is as it was.
    #[inline]
    pub fn expand<K: Width>(
        &mut self,
        code: &Code,
        mut input: Input,
        moves: &mut Moves<K>,
        limits: &Limits,
    ) -> grundy_core::Result<Result<(), usize>> {
        assert_eq!(code.has_wide_keys, K::IS_WIDE, "the buffer is not the code's");
        let mut room = FIRST_ROOM;
        loop {
            let spare = |words: &mut Vec<K>| {
                words.reserve(room);
                let spare = words.spare_capacity_mut().as_mut_ptr_range();
                (spare.start as usize, spare.end as usize)
            };
            let (keys, records) = (spare(&mut moves.keys), spare(&mut moves.records));
            (self.context.keys_at, self.context.keys_end) = keys;
            (self.context.records_at, self.context.records_end) = records;
            let ran = self.run(code, &mut input, FUEL);
            if self.unchecked > FUEL >> 6 {
                self.unchecked = 0;
                limits.check()?;
            }
            match ran {
                Err(exit) if code.exits[exit].deopt == Deopt::Room && room < MOST_ROOM => {
                    room *= 8;
                    limits.reserve((2 * room * size_of::<K>()) as u64)?;
                }
                Err(exit) => return Ok(Err(exit)),
                Ok(()) => {
                    // SAFETY: the code wrote every word up to its cursors, and kept them within the spare room.
                    unsafe {
                        moves
                            .keys
                            .set_len(moves.keys.len() + (self.context.keys_at - keys.0) / size_of::<K>());
                        moves.records.set_len(
                            moves.records.len() + (self.context.records_at - records.0) / size_of::<K>(),
                        );
                    }
                    return Ok(Ok(()));
                }
            }
        }
    }

    /// Runs code that lists moves, with room for only `most` plain ones and a few records, and appends the plain ones.
    pub fn first_moves<K: Width>(&mut self, code: &Code, mut input: Input, most: usize, after: &mut Vec<K>) {
        assert_eq!(code.has_wide_keys, K::IS_WIDE, "the buffer is not the code's");
        // Code that runs out of room does not say how far it got, but no key is this large.
        let (first, mut records) = (after.len(), [MaybeUninit::<K>::uninit(); FIRST_ROOM]);
        after.resize(first + most, K::LIMIT);
        let (keys, records) = (after[first..].as_mut_ptr_range(), records.as_mut_ptr_range());
        (self.context.keys_at, self.context.keys_end) = (keys.start as usize, keys.end as usize);
        (self.context.records_at, self.context.records_end) = (records.start as usize, records.end as usize);
        let listed = match self.run(code, &mut input, FUEL) {
            Err(exit) if code.exits[exit].deopt != Deopt::Room => 0,
            _ => after[first..].partition_point(|&key| key != K::LIMIT),
        };
        after.truncate(first + listed);
    }

    /// Runs code for a sweep of `kind`, whose keys are below `bound`.
    pub fn sweep(
        &mut self,
        code: &Code,
        (kind, bound): (SweepKind, u64),
        table: &Dense,
        ray: Ray,
        ledger: &mut Ledger,
        fuel: u64,
    ) -> Swept {
        let is_its_table = table.bound() == bound * kind.sides && table.width() == kind.width;
        let runs = table.flags_of_runs();
        let is_its_table = is_its_table && runs.is_some() == kind.is_sparse;
        assert!(is_its_table && ray.start < table.bound(), "the table is not the sweep's");
        self.context.runs = runs.map_or(0, |runs| runs as usize);
        if kind.on_unsolved == OnUnsolved::Descend {
            return self.descend(code, kind, table, ray, fuel);
        }
        let (row, ray) = (
            kind.row / kind.sides,
            Ray { start: ray.start / kind.sides, step: ray.step / kind.sides as i64, ..ray },
        );
        let is_inside = ray.count <= 1 << 20
            && ray.step.unsigned_abs() <= bound
            && ray.start / row == ray.reversed().start / row;
        assert!(is_inside, "the keys are not of one row");
        if kind.goal == Goal::Grundy && !kind.defers() {
            self.marks.clear();
            self.marks.resize(kind.largest as usize + SPARE_MARKS, 0);
        }
        let context = &mut self.context;
        (context.cells, context.marks) = (table.address() as usize, self.marks.as_mut_ptr() as usize);
        (context.step, context.count, context.passed, context.skipped) = (ray.step, ray.count, 0, 0);
        if kind.defers() {
            assert!(
                ray.count * Ledger::bytes_each(kind) <= ledger.seen.len() as u64,
                "the ledger is too small"
            );
            let open = ledger.open.as_mut_ptr_range();
            (context.marks, context.keys_at, context.keys_end) =
                (ledger.seen.as_mut_ptr() as usize, open.start as usize, open.end as usize);
        }
        let ran = self.run(code, &mut Input::of(ray.start), fuel.min(FUEL));
        let deopt = ran.map_err(|exit| code.exits[exit].deopt);
        let Context { passed, skipped, answer, .. } = self.context;
        let halt = match deopt {
            Ok(()) => Halt::Pause,
            Err(Deopt::Fuel | Deopt::Room) if passed > 0 => Halt::Pause,
            Err(Deopt::Fuel) => Halt::OutOfFuel,
            Err(Deopt::Waiting) => Halt::Waiting,
            Err(Deopt::TooLarge) => Halt::TooLarge(answer),
            Err(_) => Halt::Refused,
        };
        Swept { passed, solved: (passed * kind.sides).saturating_sub(skipped), halt }
    }

    fn descend(&mut self, code: &Code, kind: SweepKind, table: &Dense, ray: Ray, ration: u64) -> Swept {
        assert!(ray.reversed().start < table.bound(), "the keys are not the table's");
        if kind.goal == Goal::Grundy && (self.descent_marks.is_none() || self.stamp > LAST_STAMP) {
            // Few of the marks are reached, and the heap would clear them all.
            (self.descent_marks, self.stamp) = (MmapMut::map_anon(DESCENT_MARKS * size_of::<u32>()).ok(), 0);
        }
        let marks =
            self.descent_marks.as_mut().map_or_else(Default::default, |marks| marks.as_mut_ptr_range());
        let context = &mut self.context;
        (context.cells, context.entry) = (table.address() as usize, code.address());
        (context.marks, context.keys_end) = (marks.start as usize, marks.end as usize);
        (context.count, context.passed, context.ration) = (self.stamp, 0, ration.min(u32::MAX.into()) as i64);
        let is_root = ray.step == 0;
        let solve_all = || {
            self.allow_calls(code);
            (0..ray.count).find_map(|passed| {
                let first = ray.at(passed);
                let is_open = |&node: &Key| table.get(node) < KNOWN;
                let mut nodes = (first..first + if is_root { 1 } else { kind.sides }).filter(is_open);
                nodes.find_map(|node| Some((passed, self.run(code, &mut Input::of(node), FUEL).err()?)))
            })
        };
        let spare = SPARE_STACK + 2 * code.largest_frame;
        let failure = stacker::maybe_grow(LEAST_DESCENT_STACK + spare, DESCENT_STACK + spare, solve_all);
        self.stamp = self.context.count;
        let (passed, halt) = match failure.map(|(passed, exit)| (passed, code.exits[exit].deopt)) {
            Some((passed, _)) if is_root && table.get(ray.start) >= KNOWN => (passed + 1, Halt::Pause),
            Some((passed, Deopt::Rationed)) => (passed, Halt::OutOfFuel),
            Some((passed, Deopt::TooLarge)) => (passed, Halt::TooLarge(self.context.answer)),
            Some((passed, _)) => (passed, Halt::Refused),
            None => (ray.count, Halt::Pause),
        };
        Swept { passed, solved: self.context.passed, halt }
    }
}
