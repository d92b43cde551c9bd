//! Where moves go: into the solver's buffer, or in a sweep straight into the position's value.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use grundy_core::Tag;

use crate::abi::{Context, Kind, Op, Remedy, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, FIRST, Flow, SECOND, Val};
use crate::infer::Flag;
use crate::sweep::Tally;

#[derive(Clone, Copy, Debug)]
pub enum Sink {
    /// [`FIRST`] and [`SECOND`] are where the next key and the next record go.
    Buffer,
    Tally(Tally),
}

impl Sink {
    pub fn takes_rays(self) -> bool {
        match self {
            Self::Buffer => true,
            Self::Tally(tally) => tally.scans_rays(),
        }
    }
}

impl Emitter<'_> {
    /// Takes one move of the rules.
    pub fn deliver(&mut self, val: Val) -> Flow {
        self.packer.place = self.site();
        if self.facts.has(Flag::SlowKey, self.packer.place) {
            return self.generic_as(Op::Move, &[val], Ty::None).map(drop);
        }
        let remedy = std::mem::replace(&mut self.asm.exit.remedy, Remedy::None);
        let flow = self.deliver_with(0.into(), val);
        self.asm.exit.remedy = remedy;
        flow
    }

    fn deliver_with(&mut self, gain: Int, val: Val) -> Flow {
        let (is_scoring, fields) =
            (self.brief.kind.scoring, if let Val::Row(row) = &val { &row.items[..] } else { &[] });
        match (val.kind(), fields) {
            (Some(Kind::Gain), [points, rest]) if is_scoring && let Some(points) = points.whole() => {
                let gain = self.asm.add(gain, points);
                self.deliver_with(gain, rest.clone())
            }
            (Some(Kind::Again), [position]) if !self.brief.uses_sums => {
                let key = self.key(position)?;
                self.send(Tag::Again, &[gain, key])
            }
            (Some(Kind::Outcome), [outcome]) if !is_scoring && !self.brief.uses_sums => {
                self.send(Tag::End, &[outcome.whole().expect("an outcome is a number")])
            }
            (Some(Kind::Sum), _) if !is_scoring && let Val::Seq(parts) = &val => {
                self.send_sum(parts.length, &|this, at| {
                    let part = this.load(parts.data, at, &parts.item);
                    this.key(&part)
                })
            }
            (Some(Kind::Sum), parts) if !is_scoring => {
                let keys = parts.iter().map(|part| self.key(part)).collect::<Flow<Vec<_>>>()?;
                self.send(Tag::Sum, &keys)
            }
            (Some(Kind::Gain | Kind::Again | Kind::Outcome | Kind::Sum), _) => Err(self.misfit()),
            _ if val.is_opaque() && !matches!(val, Val::Wide(_)) => Err(self.misfit()),
            _ => {
                let key = self.key(&val)?;
                if gain.constant() == Some(0) {
                    self.send(Tag::Sum, &[key])
                } else {
                    self.send(Tag::Gain, &[gain, key])
                }
            }
        }
    }

    /// Takes a move as the body of its record. A plain move is a sum of one part.
    fn send(&mut self, tag: Tag, body: &[Int]) -> Flow {
        match (&mut self.probed, self.sink, tag, body) {
            (Some(probed), ..) => {
                probed.push(if tag == Tag::Sum { body.to_vec() } else { Vec::new() });
                self.asm.note_move(body);
            }
            (_, Sink::Tally(tally), ..) => return self.tally(tally, tag, body),
            (_, _, Tag::Sum, &[key]) => {
                let at = self.take_room(FIRST, offset_of!(Context, keys_end), 1.into());
                self.asm.store(at, 0, key);
            }
            _ => {
                let at = self.begin_record(tag, Int::of(body.len()));
                body.iter().zip(1..).for_each(|(&word, index)| self.asm.store(at, index, word));
            }
        }
        Ok(())
    }

    /// Takes a move to a sum of `count` parts, whose keys `key` gives.
    fn send_sum(&mut self, count: Int, key: &dyn Fn(&mut Self, Int) -> Flow<Int>) -> Flow {
        self.asm.effects += 1;
        if let Sink::Tally(tally) = self.sink {
            return self.tally_sum(tally, count, key);
        }
        let record = self.begin_record(Tag::Sum, count);
        let parts = self.asm.offset(record, 1);
        self.fold(count, [], |this, at, []| {
            key(this, at).map(|key| this.asm.store(parts, at, key)).map(|()| [])
        })
        .map(drop)
    }

    /// Takes `count` moves, whose one or two parts each have a first key and a step in `lines`.
    pub fn deliver_ray(&mut self, lines: &[Int], count: Int) -> Flow {
        self.send(if lines.len() == 2 { Tag::Ray } else { Tag::SumRay }, &[lines, &[count]].concat())
    }

    fn begin_record(&mut self, tag: Tag, length: Int) -> Int {
        let words = self.asm.plus(length, 1);
        let (at, counted) = (
            self.take_room(SECOND, offset_of!(Context, records_end), words),
            self.asm.shift_up(length, i64::from(Tag::LENGTH_SHIFT)),
        );
        let header = self.asm.or(counted, tag as i64);
        self.asm.store(at, 0, header);
        at
    }

    fn take_room(&mut self, cursor: usize, end: usize, words: Int) -> Int {
        let (at, end) = (self.word(cursor), self.asm.get(end));
        let after = self.asm.offset(at, words);
        let fits = self.asm.compare(IntCC::UnsignedLessThanOrEqual, after, end);
        self.asm.with_remedy(Remedy::Room, |asm| asm.require(fits));
        self.set_word(cursor, after);
        at
    }
}
