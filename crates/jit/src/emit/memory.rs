//! Values in memory: storing them, loading them, and changing how they are represented.

use std::rc::Rc;

use super::val::{Home, Row, Seq, Val};
use super::{Emitter, Flow};
use crate::abi::{Bounds, Deopt, FINITE, Kind, LENGTHS, LIMBS, Members, Op, SLACK, Site, Ty};
use crate::asm::Int;
use crate::infer::Flag;
use crate::runtime;

impl Emitter<'_> {
    pub fn type_of(&mut self, val: &Val) -> Flow<Ty> {
        val.ty().ok_or_else(|| self.deoptimise("a function or a generator is used as data"))
    }

    /// `val` in the representation of `ty`, which holds it.
    pub fn coerce(&mut self, val: &Val, ty: &Ty) -> Flow<Val> {
        self.check_unbroken()?;
        Ok(match (val, ty) {
            (Val::Never, _) if ty.has_address() => self.any_of(ty),
            (Val::Never, _) => Val::assemble(ty, &mut |bounds| bounds.low.max(0).min(bounds.high).into()),
            (Val::Dyn(_), _) => val.clone(),
            (_, Ty::Dyn) => self.generic_as(Op::Same, std::slice::from_ref(val), Ty::Dyn)?,
            (_, Ty::Pooled) => Val::Pooled(self.pooled(val)?),
            (Val::None, Ty::Maybe(present)) => Val::Maybe(false.into(), self.any_of(present).into()),
            (Val::Maybe(is_present, val), Ty::Maybe(ty)) => {
                Val::Maybe(*is_present, self.coerce(val, ty)?.into())
            }
            (_, Ty::Maybe(ty)) => Val::Maybe(true.into(), self.coerce(val, ty)?.into()),
            (&Val::Int(n), Ty::Extended(_)) => Val::Extended(self.asm.within(n, FINITE)),
            (Val::Extended(_), Ty::Float) => {
                Val::Float(val.float_bits().expect("only an infinity joins a float"))
            }
            (Val::Int(_), Ty::Wide) => Val::Wide(self.as_wide(val).expect("it is an integer")),
            (Val::Row(row), Ty::Row(_, types)) => {
                let items = row.items.iter().zip(types.iter()).map(|(item, ty)| self.coerce(item, ty));
                Val::row(row.kind, items.collect::<Flow<_>>()?)
            }
            (_, Ty::Seq(_, _, item)) => Val::Seq(self.seq_of(val, item)?),
            (Val::Row(_) | Val::Seq(_) | Val::Mask(..), Ty::Cell(_))
            | (Val::Cell(..), Ty::Row(..) | Ty::Mask(..)) => {
                return Err(self.deoptimise_change());
            }
            _ => val.clone(),
        })
    }

    /// Some value of `ty`, for code that must have one and will not use it.
    fn any_of(&mut self, ty: &Ty) -> Val {
        let address = self.constants.any_value_of(ty);
        self.load(address, 0.into(), ty)
    }

    /// The word that stands for `val` in memory as a `ty`.
    pub fn word_of(&mut self, val: &Val, ty: &Ty) -> Flow<Int> {
        let words = match (self.coerce(val, ty)?, ty) {
            (Val::Row(row), Ty::Row(_, types)) => row
                .items
                .iter()
                .zip(types.iter())
                .map(|(item, ty)| self.word_of(item, ty))
                .collect::<Flow<_>>()?,
            (Val::Seq(seq), _) => vec![seq.data, seq.length],
            (Val::Maybe(is_present, val), Ty::Maybe(ty)) if is_present.constant() != Some(0) => {
                let word = self.word_of(&val, ty)?;
                let address = self.stored(&[word]);
                return Ok(self.asm.select(is_present, address, 0));
            }
            (
                Val::Bool(word)
                | Val::Int(word)
                | Val::Extended(word)
                | Val::Wide(word)
                | Val::Float(word)
                | Val::Mask(.., word)
                | Val::Cell(_, word)
                | Val::Pooled(word)
                | Val::Dyn(word),
                _,
            ) => {
                return Ok(word);
            }
            _ => return Ok(0.into()),
        };
        Ok(self.stored(&words))
    }

    /// The number of `val`, which can be pooled.
    pub fn pooled(&mut self, val: &Val) -> Flow<Int> {
        if let Val::Pooled(number) = *val {
            return Ok(number);
        }
        let ty = self.type_of(val)?;
        let (word, ty) = (self.word_of(val, &ty)?, self.constants.describe(ty));
        let number = self.call_on_pool(runtime::pool as *const (), &[ty, word]);
        Ok(self.asm.with_deopt(Deopt::None, |asm| asm.within(number, Bounds::NATURAL)))
    }

    /// Calls a function of the run time that takes the context and `words`, and needs the pool.
    pub fn call_on_pool(&mut self, function: *const (), words: &[Int]) -> Int {
        self.notes.uses_pool = true;
        self.asm.call(function, &[&[self.asm.context], words].concat())
    }

    /// The address of a new copy of `words`.
    pub fn stored(&mut self, words: &[Int]) -> Int {
        let address = self.allocate(Int::of(words.len()));
        words.iter().enumerate().for_each(|(at, &word)| self.asm.store(address, Int::of(at), word));
        address
    }

    /// The value of type `ty` whose word is at `index` after `base`.
    pub fn load(&mut self, base: Int, index: Int, ty: &Ty) -> Val {
        if !ty.is_indirect() || matches!(ty, Ty::Wide | Ty::Cell(_)) {
            return Val::assemble(ty, &mut |bounds| self.asm.load(base, index, bounds));
        }
        let address = self.asm.load(base, index, Bounds::ALL);
        match ty {
            Ty::Row(kind, types) => {
                let items =
                    types.iter().enumerate().map(|(at, ty)| self.load(address, Int::of(at), ty)).collect();
                // The lists of a dictionary hold unlike things, and must not be taken for one kind.
                let item = if kind.is_made_of_lists() { Ty::Never } else { self.facts.contents(ty).1 };
                let is_uniform = types.iter().all(|ty| ty.reads_as(&item));
                let seq = Seq { kind: *kind, data: address, length: Int::of(types.len()), item };
                Val::Row(Rc::new(Row {
                    kind: *kind,
                    items,
                    home: if is_uniform { Home::Memory(seq) } else { Home::Nowhere },
                }))
            }
            Ty::Maybe(present) => {
                let (is_present, any) = (self.asm.is_nonzero(address), self.constants.any_value_of(present));
                let from = self.asm.select(is_present, address, any);
                Val::Maybe(is_present, self.load(from, 0.into(), present).into())
            }
            _ => {
                let mut fields = 0..;
                Val::assemble(ty, &mut |bounds| {
                    self.asm.load(address, fields.next().unwrap_or_default(), bounds)
                })
            }
        }
    }

    /// The items of any container in memory, in the type that they have.
    pub fn seq(&mut self, val: &Val) -> Flow<Seq> {
        let item = match val {
            Val::Seq(seq) => return Ok(seq.clone()),
            &Val::Cell(kind, header) => return Ok(self.view(kind, header)),
            _ => self.type_of(val).map(|ty| self.facts.contents(&ty).1)?,
        };
        // The lines of a constant grid are rows here and sequences in its copy. To make them rows there too would
        // store the whole grid at each use.
        if let Val::Row(row) = val
            && let Home::Constant(_) = row.home
            && let Some(copy) = self.home_of(row).filter(|copy| !copy.item.reads_as(&item))
        {
            return Ok(copy);
        }
        self.seq_of(val, &item)
    }

    /// The items of any container in memory, represented as `item`. It may share the container's memory.
    pub fn seq_of(&mut self, val: &Val, item: &Ty) -> Flow<Seq> {
        let seq = match val {
            _ if val.range().is_some() => return Err(self.retry_in_host()),
            Val::Row(row) => match self.home_of(row).filter(|seq| seq.item.reads_as(item)) {
                Some(seq) => seq,
                None => {
                    let words =
                        row.items.iter().map(|val| self.word_of(val, item)).collect::<Flow<Vec<_>>>()?;
                    Seq {
                        kind: row.kind,
                        data: self.stored(&words),
                        length: Int::of(words.len()),
                        item: item.clone(),
                    }
                }
            },
            Val::Mask(kind, members, bits) => self.members(*kind, members, *bits)?,
            _ => self.seq(val)?,
        };
        if seq.item.reads_as(item) {
            return Ok(Seq { item: item.clone(), ..seq });
        }
        let data = self.allocate(seq.length);
        self.copy_items(&Val::Seq(seq.clone()), data, item, false)?;
        Ok(Seq { data, item: item.clone(), ..seq })
    }

    fn home_of(&mut self, row: &Row) -> Option<Seq> {
        match &row.home {
            Home::Memory(seq) => return Some(seq.clone()),
            Home::Constant(object) => {
                return self.constants.seq(object).map(|seq| Seq { kind: row.kind, ..seq });
            }
            &Home::Variable(place) => self.facts.flag(Flag::InMemory, place),
            Home::Nowhere => {}
        }
        None
    }

    /// `val` as the variable at `place` should hold it: a row that will be needed in memory is stored now,
    /// once, rather than in whichever loop needs it.
    pub fn housed(&mut self, val: Val, place: Site) -> Flow<Val> {
        match &val {
            Val::Row(row)
                if matches!(row.home, Home::Nowhere) && row.kind.is_sequence() && row.items.len() > 2 =>
            {
                let is_needed = self.facts.has(Flag::InMemory, place);
                let home = if is_needed { Home::Memory(self.seq(&val)?) } else { Home::Variable(place) };
                Ok(Val::Row(Rc::new(Row { kind: row.kind, items: row.items.clone(), home })))
            }
            _ => Ok(val),
        }
    }

    /// What a mutated list or set holds just now.
    pub fn view(&mut self, kind: Kind, header: Int) -> Seq {
        self.inspect(kind);
        let seq = self.raw_view(kind, header);
        self.sort_if_filed(header, &seq);
        seq
    }

    /// Notes that something depends on the sets of `kind` having no repeats.
    pub fn inspect(&mut self, kind: Kind) {
        if let Kind::Set(site) = kind {
            self.facts.is_stale |= !std::mem::replace(&mut self.facts.site(site).is_inspected, true);
        }
    }

    /// As [`view`](Self::view), for a use that a set's repeats and order make no difference to.
    pub fn raw_view(&mut self, kind: Kind, header: Int) -> Seq {
        let site = kind.site().expect("only lists and sets are mutated");
        let is_resized = self.facts.ownership.is_resized(site);
        self.notes.uses_of_state += 1;
        let site = self.facts.site(site).clone();
        let lengths = site.lengths.filter(|_| !is_resized).unwrap_or(LENGTHS);
        let lengths = if site.item.ty == Ty::Never { Bounds::exactly(0) } else { lengths };
        let (data, length) = (self.asm.load(header, 0, Bounds::ALL), self.asm.load(header, 1, lengths));
        Seq { kind, data, length, item: site.item.ty }
    }

    pub fn item_type(&mut self, container: &Val) -> Flow<Ty> {
        match container {
            Val::Cell(..) => Ok(self.seq(container)?.item),
            _ => self.type_of(container).map(|ty| self.facts.contents(&ty).1),
        }
    }

    /// Stores the items of `from` at `to`, as `item`s. With `has_slack` it may write [`SLACK`] words more.
    pub fn copy_items(&mut self, from: &Val, to: Int, item: &Ty, has_slack: bool) -> Flow {
        if let Val::Row(row) = from {
            for (at, val) in row.items.iter().enumerate() {
                let word = self.word_of(val, item)?;
                self.asm.store(to, Int::of(at), word);
            }
            return Ok(());
        }
        let seq = self.seq(from)?;
        let is_raw = seq.item.reads_as(item);
        let count = if is_raw && has_slack && seq.length.high() <= SLACK as i64 {
            seq.length.high().into()
        } else {
            seq.length
        };
        let copy = |this: &mut Self, at, []: [Int; 0]| {
            let word = if is_raw {
                this.asm.load(seq.data, at, Bounds::ALL)
            } else {
                let val = this.load(seq.data, at, &seq.item);
                this.word_of(&val, item)?
            };
            this.asm.store(to, at, word);
            Ok([])
        };
        self.fold(count, [], copy).map(drop)
    }

    /// The address of an integer's limbs, after their number.
    pub fn as_wide(&mut self, integer: &Val) -> Option<Int> {
        if let Val::Wide(address) = *integer {
            Some(address)
        } else {
            Some(self.stored(&[1.into(), integer.whole()?]))
        }
    }

    /// The wide integer at `address` as one word. The code gives up if it is more.
    pub fn narrow(&mut self, address: Int) -> Int {
        let length = self.asm.load(address, 0, LIMBS);
        self.asm.within(length, Bounds::exactly(1));
        self.asm.load(address, 1, Bounds::ALL)
    }

    /// The member of a mask whose bit is at `place`.
    pub fn member(&mut self, members: &Members, place: Int) -> Val {
        match *members {
            Members::Numbers => Val::Int(place),
            Members::Cells(columns) => {
                let (row, column) = self.asm.divide(place, i64::from(columns));
                Val::row(Kind::Tuple, vec![Val::Int(row), Val::Int(column)])
            }
            Members::Listed(..) => self.listed_member(place),
        }
    }

    /// The members of a mask, in order.
    pub fn members(&mut self, kind: Kind, members: &Members, bits: Int) -> Flow<Seq> {
        let item = self.item_type(&Val::Mask(kind, members.clone(), bits))?;
        let (length, highest) = (self.asm.count_ones(bits), (bits.high() | 1).ilog2());
        let data = self.allocate(length);
        self.fold(length, [bits], |this, at, [rest]| {
            let (member, others) = this.least_member(members, rest, highest.into());
            let word = this.word_of(&member, &item)?;
            this.asm.store(data, at, word);
            Ok([others])
        })?;
        Ok(Seq { kind, data, length, item })
    }

    /// The least member of a mask that has one, up to the bit `highest`, and the mask without it.
    pub fn least_member(&mut self, members: &Members, bits: Int, highest: i64) -> (Val, Int) {
        let (below, place) = (self.asm.wrapping_add(bits, -1), self.asm.trailing_zeros(bits));
        let place = place.assuming(Bounds::new(0, highest), &mut self.asm);
        (self.member(members, place), self.asm.and(bits, below))
    }
}
