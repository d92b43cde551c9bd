//! What the rules yield, as a packed move.

use std::cell::RefCell;

use grundy_core::Tag;

use super::hooks::Hooks;
use super::sink::{Ray, Sink};
use crate::abi::{Deopt, Kind, Op, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Val, alive};
use crate::infer::Flag;
use crate::keys::{Packed, Packer, retry_with_slow_key};

/// A move, as the tag and the body of its record.
pub type Probed = (Tag, Vec<Int>);

/// Packs the moves from one position, and hands them to a sink.
pub struct Delivery<'a> {
    pub hooks: &'a Hooks,
    pub sink: Box<dyn Sink + 'a>,
    packer: Packer<'a>,
    /// While a turn of a loop is probed, each of its moves, which then go nowhere else.
    probed: RefCell<Option<Vec<Probed>>>,
}

impl<'a> Delivery<'a> {
    pub fn new(hooks: &'a Hooks, packer: Packer<'a>, sink: impl Sink + 'a) -> Self {
        Self { hooks, packer, sink: Box::new(sink), probed: RefCell::default() }
    }

    /// Takes one move of the rules.
    pub fn deliver(&self, e: &mut Emitter, val: Val) -> Flow {
        if e.facts.has(Flag::SlowKey, e.site()) {
            return e.generic_as(Op::Move, &[val], Ty::None).map(drop);
        }
        let deopt = std::mem::replace(&mut e.asm.exit.deopt, Deopt::None);
        let flow = self.deliver_with(e, 0.into(), val);
        e.asm.exit.deopt = deopt;
        flow
    }

    fn deliver_with(&self, e: &mut Emitter, gain: Int, val: Val) -> Flow {
        let (is_scoring, fields) =
            (self.hooks.kind.scoring, if let Val::Row(row) = &val { &row.items[..] } else { &[] });
        match (val.kind(), fields) {
            (Some(Kind::Named), [_, rest]) => self.deliver_with(e, gain, rest.clone()),
            (Some(Kind::Gain), [points, rest]) if is_scoring && let Some(points) = points.whole() => {
                let gain = e.asm.checked_add(gain, points);
                self.deliver_with(e, gain, rest.clone())
            }
            (Some(Kind::Again), [position]) if !self.hooks.uses_sums => {
                let key = self.key(e, position)?;
                self.send(e, Tag::Again, &[gain.into(), key])
            }
            (Some(Kind::Outcome), [outcome]) if !is_scoring && !self.hooks.uses_sums => {
                self.send(e, Tag::End, &[outcome.whole().expect("an outcome is a number").into()])
            }
            (Some(Kind::Sum), _) if !is_scoring && let Val::Seq(parts) = &val => {
                // Such a move is never part of a ray.
                e.asm.effects += 1;
                self.sink.send_sum(e, parts.length, &|e, at| {
                    let part = e.load(parts.data, at, &parts.item);
                    self.key(e, &part)
                })
            }
            (Some(Kind::Sum), parts) if !is_scoring => {
                let keys = parts.iter().map(|part| self.key(e, part)).collect::<Flow<Vec<_>>>()?;
                self.send(e, Tag::Sum, &keys)
            }
            (Some(Kind::Gain | Kind::Again | Kind::Named | Kind::Outcome | Kind::Sum), _) => {
                Err(retry_with_slow_key(e))
            }
            _ if val.is_hosted() => Err(retry_with_slow_key(e)),
            _ => {
                // A named tuple may stand for several parameters.
                let val = e.unnamed(&val).filter(|_| self.hooks.parameters > 1).unwrap_or(val.clone());
                let key = self.key(e, &val)?;
                if gain.constant() == Some(0) {
                    self.send(e, Tag::Sum, &[key])
                } else {
                    self.send(e, Tag::Gain, &[gain.into(), key])
                }
            }
        }
    }

    fn key(&self, e: &mut Emitter, position: &Val) -> Flow<Packed> {
        let whole = self.hooks.with_defaults(e, position);
        self.packer.key(e, whole.as_ref().unwrap_or(position))
    }

    fn send(&self, e: &mut Emitter, tag: Tag, body: &[Packed]) -> Flow {
        if let Some(probed) = &mut *self.probed.borrow_mut() {
            let keys: Vec<Int> = body.iter().map(|key| key.low).collect();
            e.asm.note_move(probed.len(), &keys);
            probed.push((tag, keys));
            return Ok(());
        }
        self.sink.send(e, tag, body)
    }

    pub fn is_probing(&self) -> bool {
        self.probed.borrow().is_some()
    }

    /// Generates `turn` so that it makes no move. If it gets to its end, and would have made some, it gives those.
    pub fn probe(&self, turn: impl FnOnce() -> Flow) -> Flow<Option<Vec<Probed>>> {
        let outer = self.probed.replace(Some(Vec::new()));
        let flow = alive(turn());
        let moves = self.probed.replace(outer).unwrap_or_default();
        Ok((flow?.is_some() && !moves.is_empty()).then_some(moves))
    }

    /// The same, if each move is to one part or more, as their keys.
    pub fn probe_sums(&self, turn: impl FnOnce() -> Flow) -> Flow<Option<Vec<Vec<Int>>>> {
        let keys = |(tag, keys): Probed| (tag == Tag::Sum && !keys.is_empty()).then_some(keys);
        Ok(self.probe(turn)?.and_then(|moves| moves.into_iter().map(keys).collect()))
    }

    /// Takes the moves along a ray. One within a turn that is probed makes that turn unfit.
    pub fn deliver_ray(&self, e: &mut Emitter, ray: &Ray) -> Flow {
        match &mut *self.probed.borrow_mut() {
            Some(probed) => probed.push((Tag::Ray, Vec::new())),
            None => return self.sink.send_ray(e, ray),
        }
        Ok(())
    }
}
