//! Changing lists and sets. The methods themselves are in the prelude.

use std::rc::Rc;

use grundy_interpreter::ir::{BinaryOp, CompareOp, Expr, ExprKind, Variable};
use grundy_interpreter::is_mutating_method;
use grundy_keys::Sort;

use super::calls::Arguments;
use super::gather::SPARE_ITEMS;
use crate::abi::{Bounds, Kind, LENGTHS, Op, Ty};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, Flow, SHARED_BIT, Val};
use crate::infer::{Owner, is_unshared};
use crate::runtime;

/// In a longer list, a choice for each item costs more than storing them all.
const LONGEST_SELECTED: usize = 6;

impl Emitter<'_> {
    /// The header of a list or set that is about to be changed. The first pass that gets here learns that.
    fn cell(&mut self, val: &Val, resizes: bool) -> Flow<(Kind, Int)> {
        let kind = val.kind().expect("only containers are changed");
        let site = kind.site().expect("only lists and sets are changed");
        if self.facts.ownership.owner(site) == Owner::Original {
            return Err(self.deoptimise_change());
        }
        let is_news = self.facts.ownership.note_change(site, resizes);
        match *val {
            Val::Cell(_, header) if !is_news => Ok((kind, header)),
            _ => Err(Cut::Restart),
        }
    }

    /// Makes the lists or sets of `kind` hold `ty`, and returns the type of their items.
    pub fn admit(&mut self, kind: Kind, ty: &Ty) -> Flow<Ty> {
        let site = kind.site().expect("only lists and sets are changed");
        let item = self.facts.store_in(site, ty);
        if kind.is_set() && !item.is_member() {
            self.facts.ownership.give_away(site);
            return Err(Cut::Restart);
        }
        Ok(item)
    }

    /// Stores `val` at `index` of a list or set.
    fn put(&mut self, of: &Val, index: Int, val: &Val) -> Flow {
        let ((kind, header), ty) = (self.cell(of, false)?, self.type_of(val)?);
        let item = self.admit(kind, &ty)?;
        let (word, seq) = (self.word_of(val, &item)?, self.view(kind, header));
        let at = self.position(index, seq.length)?;
        self.asm.store(seq.data, at, word);
        if item.is_indirect() {
            self.note_keeper(header);
        }
        Ok(())
    }

    /// Puts `val` into a list or set at `index`, which is from 0 up to its length, or else at its end.
    pub fn insert(&mut self, of: &Val, index: Option<Int>, val: &Val) -> Flow {
        let ((kind, header), ty) = (self.cell(of, true)?, self.type_of(val)?);
        let item = self.admit(kind, &ty)?;
        let (word, seq) = (self.word_of(val, &item)?, self.raw_view(kind, header));
        let capacity = self.asm.load(header, 2, LENGTHS);
        let is_full = self.asm.equal(seq.length, capacity);
        self.when(is_full, |this| {
            let doubled = this.asm.wrapping_mul(capacity, 2);
            let doubled = this.asm.max(doubled, SPARE_ITEMS);
            let moved = this.enlarged(seq.data, seq.length, doubled);
            this.asm.store(header, 0, moved);
            this.asm.store(header, 2, doubled);
            Ok(())
        })?;
        let (data, longer) = (self.asm.load(header, 0, Bounds::ALL), self.asm.wrapping_add(seq.length, 1));
        let at = index.map_or(Ok(seq.length), |index| self.position(index, longer))?;
        if index.is_some() {
            let (from, count) = (self.asm.offset(data, at), self.asm.wrapping_sub(seq.length, at));
            let to = self.asm.offset(from, 1);
            self.burn_for_words(count);
            self.asm.call(runtime::copy as *const (), &[from, to, count]);
        }
        self.asm.store(data, at, word);
        self.asm.store(header, 1, longer);
        if self.is_filed(kind) {
            self.refile(kind, header, val, true);
            if index.is_none() {
                self.mark_unsorted(header);
            }
        }
        self.note_keeper(header);
        Ok(())
    }

    /// Takes `count` items, or as many as there are, out of a list or set from `index` on.
    pub fn remove(&mut self, of: &Val, index: Int, count: Int) -> Flow {
        let (kind, header) = self.cell(of, true)?;
        let (seq, index, count) = (self.view(kind, header), self.asm.max(index, 0), self.asm.max(count, 0));
        let start = self.asm.min(index, seq.length);
        let after = self.asm.wrapping_sub(seq.length, start);
        let count = self.asm.min(count, after);
        if self.is_filed(kind) {
            let member = self.load(seq.data, start, &seq.item);
            self.refile(kind, header, &member, false);
        }
        let shorter = self.asm.wrapping_sub(seq.length, count);
        self.asm.store(header, 1, shorter);
        if start.constant() == Some(0) {
            // A queue gives up the front of its memory, and moves nothing.
            let (data, capacity) = (self.asm.offset(seq.data, count), self.asm.load(header, 2, LENGTHS));
            let capacity = self.asm.wrapping_sub(capacity, count);
            self.asm.store(header, 0, data);
            self.asm.store(header, 2, capacity);
            return Ok(());
        }
        let (to, moved) = (self.asm.offset(seq.data, start), self.asm.wrapping_sub(after, count));
        let from = self.asm.offset(to, count);
        let moved = moved.assuming(LENGTHS, &mut self.asm);
        self.fold(moved, [], |this, at, []| {
            let word = this.asm.load(from, at, Bounds::ALL);
            this.asm.store(to, at, word);
            Ok([])
        })
        .map(drop)
    }

    /// Python's `of[index] = val`, where the expression `of` has given `list`.
    pub fn assign_item(&mut self, of: &Expr, list: &Val, index: &Val, val: Val) -> Flow {
        if let (ExprKind::Variable(variable), Val::Row(row), Some(index)) = (&of.kind, list, index.whole())
            && matches!(row.kind, Kind::List(_))
            && self.is_unshared(*variable)
            && let Some(items) = self.replaced(&row.items, index, &val)?
        {
            return self.write(*variable, Val::row(row.kind, items));
        }
        self.set_item(list, index, val)
    }

    fn is_unshared(&mut self, variable: Variable) -> bool {
        let (Variable::Local { depth: 0, slot }, Some(frame), false) =
            (variable, &self.place.frame, self.in_prelude())
        else {
            return false;
        };
        let function = frame.closure.function;
        let yields_moves = self.normal_forms.contains(&Some(function));
        *self
            .facts
            .unshared
            .entry((function, slot))
            .or_insert_with(|| is_unshared(self.program, self.vm, function, slot, yields_moves))
    }

    /// `items` with `val` at `index`, if that takes little code.
    fn replaced(&mut self, items: &[Val], index: Int, val: &Val) -> Flow<Option<Vec<Val>>> {
        let are_integers = items.iter().chain([val]).all(|item| matches!(item, Val::Int(_)));
        if index.constant().is_none() && !(are_integers && items.len() <= LONGEST_SELECTED) {
            return Ok(None);
        }
        let place = self.position(index, Int::of(items.len()))?;
        let replace = |(at, item): (usize, &Val)| {
            let is_here = self.asm.equal(place, Int::of(at));
            match (is_here.constant(), item.whole().zip(val.whole())) {
                (None, Some((old, new))) => Val::Int(self.asm.select(is_here, new, old)),
                (Some(0), _) => item.clone(),
                _ => val.clone(),
            }
        };
        Ok(Some(items.iter().enumerate().map(replace).collect()))
    }

    fn set_item(&mut self, of: &Val, index: &Val, val: Val) -> Flow {
        if let Some(name) = self.attribute_named_by(index)
            && let of = self.opened_object(of.clone())
            && self.set_own_attribute(&of, &name, val.clone())?
        {
            return Ok(());
        }
        let (of, index) = (&self.opened(of, Sort::Tuple), &self.opened(index, Sort::Int));
        match (of.kind(), self.as_value(index)?.whole()) {
            (Some(Kind::List(_)), Some(index)) => self.put(of, index, &val),
            _ => self.change(of, "_set_item", Op::SetItem, &[index.clone(), val]).map(drop),
        }
    }

    /// Changes `of` by the prelude's `method` if it has that, and else by the run time's `op`.
    pub fn change(&mut self, of: &Val, method: &str, op: Op, operands: &[Val]) -> Flow<Val> {
        if let Some(result) = self.prelude_method(of, method, &Arguments::of(operands))? {
            return Ok(result);
        }
        // An object that an integer is added to is a number, and is not changed.
        let is_arithmetic = matches!((&op, operands), (Op::InPlace(op), [operand]) if *op != BinaryOp::Multiply && operand.whole().is_some());
        if !is_arithmetic {
            self.allow_change(of)?;
        }
        self.generic(op, &[std::slice::from_ref(of), operands].concat())
    }

    pub fn call_method(&mut self, receiver: &Val, name: &Rc<str>, arguments: Arguments) -> Flow<Val> {
        let receiver = &self.opened(receiver, Sort::Tuple);
        if let (Some(n), Some([]), false) = (receiver.whole(), arguments.plain(), self.is_generic())
            && matches!(&**name, "bit_count" | "bit_length")
        {
            let size = self.asm.abs(n);
            if &**name == "bit_count" {
                return Ok(Val::Int(self.asm.count_ones(size)));
            }
            let unused = self.asm.leading_zeros(size);
            return Ok(Val::Int(self.asm.wrapping_sub(64, unused)));
        }
        let fast = match (receiver, &**name, arguments.plain()) {
            (&Val::Wide(address), _, Some([])) if !self.is_generic() => {
                self.wide_method(address, name).map(Val::Int)
            }
            (Val::Known(_), "get", Some([key, default @ ..])) if default.len() < 2 => {
                self.value_for(receiver, key, default.first().or(Some(&Val::None)))?
            }
            (&Val::Float(x), "is_integer", Some([])) if !self.is_generic() => {
                Some(Val::Bool(self.is_whole(x)))
            }
            (Val::Known(_), "copy", Some([])) => self.copy_of_dictionary(receiver)?,
            (_, "__contains__", Some([item])) if receiver.is(|kind| kind.is_sequence() || kind.is_set()) => {
                Some(Val::Bool(self.compare(CompareOp::In, item, receiver)?))
            }
            (_, "format", Some(fields)) => self.filled_template(receiver, fields)?,
            _ if name.starts_with('_') && &**name != "__getitem__" => None,
            _ => self.prelude_method(receiver, name, &arguments)?,
        };
        if let Some(result) = fast {
            return Ok(result);
        }
        if is_mutating_method(name) {
            self.allow_change(receiver)?;
        }
        let (op, vals) = self.lay_out(receiver, Some(name.clone()), None, arguments)?;
        self.generic(op, &vals)
    }

    /// The index of `member` in a sorted set, or else the complement of where it would go; in a constant
    /// set, any negative number. There is none if the set's items are of another type.
    pub fn search(&mut self, set: &Val, member: &Val) -> Flow<Option<Int>> {
        let (seq, ty) = (self.seq(set)?, self.type_of(member)?);
        if let Some(place) = self.place_in_grid(&seq, member) {
            return Ok(Some(place));
        }
        let item = if ty.is_member() { self.facts.join(&seq.item, &ty) } else { Ty::Dyn };
        if !item.is_member() || !seq.item.reads_as(&item) {
            return Ok(None);
        }
        let (word, order) = (self.word_of(member, &item)?, self.constants.describe(item));
        Ok(Some(match self.constants.index(&seq) {
            Some(slots) => {
                self.asm.call(runtime::find as *const (), &[order, seq.data, seq.length, slots, word])
            }
            None => self.asm.call(runtime::search as *const (), &[order, seq.data, seq.length, word]),
        }))
    }

    /// Whether `member`, which is about to join `set`, has a bit of its own there.
    pub fn has_own_bit(&mut self, set: &Val, member: &Val) -> Flow<Int> {
        let ((kind, _), ty) = (self.cell(set, true)?, self.type_of(member)?);
        self.admit(kind, &ty)?;
        Ok(self.bit_for(kind, member).map_or(false.into(), |bit| self.asm.less(bit, SHARED_BIT)))
    }

    /// `member in set`, if the set has bits for such members.
    pub fn has_by_bit(&mut self, set: &Val, member: &Val) -> Flow<Option<Int>> {
        let &Val::Cell(kind, header) = set else { return Ok(None) };
        self.inspect(kind);
        let Some(bit) = self.bit_for(kind, member) else { return Ok(None) };
        self.notes.uses_of_state += 1;
        let (has_bit, is_shared) = (self.has_bit(header, bit), self.asm.equal(bit, SHARED_BIT));
        let is_unsure = self.asm.and(has_bit, is_shared);
        let has = |this: &mut Self, is_unsure: bool| {
            if !is_unsure {
                return Ok(Val::Bool(has_bit));
            }
            this.asm.make_cold(this.asm.block);
            let place = this.search(set, member)?.ok_or_else(|| this.retry_in_host())?;
            Ok(Val::Bool(this.asm.at_most(0, place)))
        };
        Ok(self.either(|this, yes, no| this.branch(is_unsure, yes, no), has)?.whole())
    }

    /// As [`search`](Self::search), in a set that `member` is about to join.
    pub fn place_for(&mut self, set: &Val, member: &Val) -> Flow<Int> {
        let ((kind, _), ty) = (self.cell(set, true)?, self.type_of(member)?);
        self.admit(kind, &ty)?;
        self.search(set, member)?.ok_or_else(|| self.retry_in_host())
    }
}
