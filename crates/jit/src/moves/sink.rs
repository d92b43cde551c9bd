//! Where packed moves go.

use std::mem::offset_of;

use grundy_core::Tag;

use crate::abi::{Context, Deopt};
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Val};

/// Generates the key of the part of a sum that has this index.
pub type Parts<'p> = &'p dyn Fn(&mut Emitter, Int) -> Flow<Int>;

/// Takes each move of a position.
pub trait Sink {
    /// Takes a move as the body of its record. A plain move is a sum of one part.
    fn send(&self, e: &mut Emitter, tag: Tag, body: &[Int]) -> Flow;

    /// Takes a move to a sum of `count` parts.
    fn send_sum(&self, e: &mut Emitter, count: Int, parts: Parts) -> Flow;

    /// Whether a ray costs it less than the moves along that ray.
    fn takes_rays(&self) -> bool;

    /// The variable that says where the next record goes, if it keeps records.
    fn records(&self) -> Option<usize> {
        None
    }
}

/// The solver's buffer of moves. Its two variables say where the next key and the next record go.
#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    keys: usize,
    records: usize,
}

impl Buffer {
    pub fn open(e: &mut Emitter) -> Self {
        let [keys, records] = [offset_of!(Context, keys_at), offset_of!(Context, records_at)].map(|field| {
            let at = e.asm.get(field);
            e.push_var(Val::Int(at))
        });
        Self { keys, records }
    }

    pub fn close(self, e: &mut Emitter) {
        e.asm.set(offset_of!(Context, keys_at), e.word(self.keys));
        e.asm.set(offset_of!(Context, records_at), e.word(self.records));
    }

    /// The address of the body of a new record.
    fn begin_record(self, e: &mut Emitter, tag: Tag, length: Int) -> Int {
        let words = e.asm.wrapping_add(length, 1);
        let at = take_room(e, self.records, offset_of!(Context, records_end), words);
        let counted = e.asm.wrapping_shl(length, i64::from(Tag::LENGTH_SHIFT));
        let header = e.asm.or(counted, tag as i64);
        e.asm.store(at, 0, header);
        e.asm.offset(at, 1)
    }
}

fn take_room(e: &mut Emitter, cursor: usize, end: usize, words: Int) -> Int {
    let (at, end) = (e.word(cursor), e.asm.get(end));
    let after = e.asm.offset(at, words);
    let fits = e.asm.is_not_above(after, end);
    e.asm.with_deopt(Deopt::Room, |asm| asm.require(fits));
    e.set_word(cursor, after);
    at
}

impl Sink for Buffer {
    fn send(&self, e: &mut Emitter, tag: Tag, body: &[Int]) -> Flow {
        let at = match (tag, body) {
            (Tag::Sum, [_]) => take_room(e, self.keys, offset_of!(Context, keys_end), 1.into()),
            _ => self.begin_record(e, tag, Int::of(body.len())),
        };
        for (index, &word) in (0..).zip(body) {
            e.asm.store(at, index, word);
        }
        Ok(())
    }

    fn send_sum(&self, e: &mut Emitter, count: Int, parts: Parts) -> Flow {
        let body = self.begin_record(e, Tag::Sum, count);
        let store = |e: &mut Emitter, at, []: [Int; 0]| {
            let key = parts(e, at)?;
            e.asm.store(body, at, key);
            Ok([])
        };
        e.fold(count, [], store).map(drop)
    }

    fn takes_rays(&self) -> bool {
        true
    }

    fn records(&self) -> Option<usize> {
        Some(self.records)
    }
}
