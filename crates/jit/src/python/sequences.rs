//! Reading tuples, strings, lists and ranges, and making new ones from them.

use grundy_keys::Sort;

use crate::abi::{Bounds, Kind, LENGTHS, Op, SLACK, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Fault, Flow, LONGEST_ROW, Seq, Val};

impl Emitter<'_> {
    /// The length of a sequence, a set or a range.
    pub fn length(&mut self, val: &Val) -> Flow<Int> {
        Ok(match val {
            _ if let Some([start, stop, step]) = val.range() => {
                let (rising, stride) = (self.asm.less(0, step), self.asm.abs(step));
                let (low, high) =
                    (self.asm.select(rising, start, stop), self.asm.select(rising, stop, start));
                let (span, spare) = (self.asm.checked_sub(high, low), self.asm.checked_sub(stride, 1));
                let span = self.asm.max(span, 0);
                let rounded = self.asm.checked_add(span, spare);
                self.asm.divide(rounded, stride).0
            }
            Val::Row(row) if row.kind.is_made_of_lists() => self.length(&row.items[0])?,
            Val::Row(row) => Int::of(row.items.len()),
            &Val::Cell(kind, header) => {
                self.inspect(kind);
                self.raw_view(kind, header).length
            }
            &Val::Mask(.., bits) => self.asm.count_ones(bits),
            _ => self.seq(val)?.length,
        })
    }

    /// The items of a sequence whose length is known and small. Those of a string are code points.
    pub fn row(&mut self, val: &Val) -> Option<Vec<Val>> {
        let seq = match val {
            Val::Row(row) if row.kind != Kind::Range => return Some(row.items.clone()),
            Val::Seq(seq) => seq.clone(),
            &Val::Cell(kind, header) => self.view(kind, header),
            _ => return None,
        };
        let length = seq.length.constant().filter(|&length| length <= LONGEST_ROW)?;
        Some((0..length).map(|at| self.load(seq.data, at.into(), &seq.item)).collect())
    }

    /// The item of a sequence or a range at `index`, which is within it.
    pub fn item_at(&mut self, of: &Val, index: Int) -> Flow<Val> {
        let item = match (of, index.constant()) {
            _ if let Some([start, stop, step]) = of.range() => {
                let bounds = match (step.low() > 0, step.high() < 0) {
                    (true, _) => Bounds::new(start.low(), stop.high().saturating_sub(1)),
                    (_, true) => Bounds::new(stop.low().saturating_add(1), start.high()),
                    _ => start.bounds().hull(stop.bounds()),
                };
                let offset = self.asm.wrapping_mul(index, step);
                return Ok(Val::Int(self.asm.wrapping_add(start, offset).assuming(bounds, &mut self.asm)));
            }
            (Val::Row(row), Some(at)) => row.items.get(at as usize).cloned().unwrap_or(Val::Never),
            (Val::Row(row), None) if let Some(function) = self.one_of(index, &row.items) => function,
            (_, None)
                if let Some(&[a, b]) = of.numbers().as_deref()
                    && self.type_of(of).is_ok_and(|ty| !ty.any(&|ty| matches!(ty, Ty::Bool(_)))) =>
            {
                Val::Int(self.asm.select(index, b, a))
            }
            _ => {
                let seq = self.seq(of)?;
                self.asm.assume_inside(index, seq.length);
                self.load(seq.data, index, &seq.item)
            }
        };
        if item == Val::Never {
            Err(self.raise())
        } else {
            Ok(item.item_of(of.kind().expect("a sequence has a kind")))
        }
    }

    /// Where Python's `index` is in a sequence of `length`. It is an error if that is outside.
    pub fn position(&mut self, index: Int, length: Int) -> Flow<Int> {
        if length.high() == 0 && !self.expects(Fault::Index) {
            return Err(self.raise());
        }
        let sign = self.asm.shift_right(index, 63);
        let wrap = self.asm.and(sign, length);
        let at = self.asm.wrapping_add(index, wrap);
        let is_inside = self.asm.is_below(at, length);
        self.require_or(Fault::Index, is_inside)?;
        Ok(at.assuming(Bounds::new(0, (length.high() - 1).max(0)), &mut self.asm))
    }

    pub fn item(&mut self, of: &Val, index: &Val) -> Flow<Val> {
        if let Some(name) = self.attribute_named_by(index) {
            return self.attribute(of.clone(), &name);
        }
        let (of, index) = (&self.opened(of, Sort::Tuple), &self.opened(index, Sort::Int));
        match self.as_value(index)?.whole() {
            Some(index) if of.is(|kind| kind.is_sequence() || kind == Kind::Range) && !self.is_generic() => {
                let length = self.length(of)?;
                let at = self.position(index, length)?;
                self.item_at(of, at)
            }
            _ if let Some(value) = self.on_collection(of, "_item", std::slice::from_ref(index))? => Ok(value),
            _ if let Some(value) = self.value_for_constant(of, index) => Ok(value),
            _ if let Some(value) = self.value_for_member(of, index)? => Ok(value),
            _ if let Some(value) = self.item_of_dictionary(of, index)? => Ok(value),
            _ => self.generic(Op::Item, &[of.clone(), index.clone()]),
        }
    }

    pub fn slice(&mut self, of: &Val, bounds: &[Val]) -> Flow<Val> {
        let of = &self.opened(of, Sort::Tuple);
        let bounds = &Vec::from_iter(bounds.iter().map(|bound| self.opened(bound, Sort::Int)))[..];
        let is_plain = |bound: &Val| *bound == Val::None || bound.whole().is_some();
        let step = if bounds[2] == Val::None { Some(1) } else { bounds[2].whole().and_then(Int::constant) };
        let Some(step) = step.filter(|&step| {
            step != 0 && of.is(Kind::is_sequence) && bounds.iter().all(is_plain) && !self.is_generic()
        }) else {
            return self.generic(Op::Slice, &[std::slice::from_ref(of), bounds].concat());
        };
        let length = self.length(of)?;
        let (first, last) =
            if step > 0 { (0.into(), length) } else { ((-1).into(), self.asm.wrapping_add(length, -1)) };
        let mut clamped = |bound: &Val, default: Int| {
            let Some(bound) = bound.whole() else { return default };
            let sign = self.asm.shift_right(bound, 63);
            let wrap = self.asm.and(sign, length);
            let at = self.asm.wrapping_add(bound, wrap);
            let at = self.asm.max(at, first);
            self.asm.min(at, last)
        };
        let (start, stop) = if step > 0 { (first, last) } else { (last, first) };
        let (start, stop, kind) = (clamped(&bounds[0], start), clamped(&bounds[1], stop), self.new_like(of));
        if step != 1 {
            let places = Val::row(Kind::Range, vec![Val::Int(start), Val::Int(stop), Val::int(step)]);
            return self.gather(kind, &|this, visit| {
                this.each(&places, &|this, at| this.item(of, &at).and_then(|item| visit(this, item)))
            });
        }
        let span = self.span_of(of, start, stop)?;
        self.make(kind, span)
    }

    /// The items of a sequence from `start` up to `stop`, which are within it. They may share its memory,
    /// unless it is mutated.
    pub fn span_of(&mut self, of: &Val, start: Int, stop: Int) -> Flow<Val> {
        let kind = if of.kind() == Some(Kind::Str) { Kind::Str } else { Kind::Tuple };
        if let (Val::Row(row), Some(start), Some(stop)) = (of, start.constant(), stop.constant()) {
            return Ok(Val::row(
                kind,
                row.items.get(start as usize..stop as usize).unwrap_or_default().to_vec(),
            ));
        }
        let (seq, length) = (self.seq(of)?, self.asm.wrapping_sub(stop, start));
        self.asm.assume_at_most(0.into(), start);
        self.asm.assume_at_most(stop, seq.length);
        let length = self.asm.max(length, 0).assuming(Bounds::new(0, seq.length.high()), &mut self.asm);
        let span = Val::Seq(Seq { kind, data: self.asm.offset(seq.data, start), length, ..seq });
        if matches!(of, Val::Cell(..)) { self.joined(kind, &[&span]) } else { Ok(span) }
    }

    /// The sum of a slice of a constant table of integers, as a difference of its running totals.
    pub fn sum_of_slice(&mut self, slice: &Seq) -> Option<Int> {
        let (Ty::Int(items), None) = (&slice.item, slice.length.constant()) else { return None };
        let (sums, true) = items.corners(slice.length.bounds(), |item, count| item * count) else {
            return None;
        };
        let base =
            slice.data.constant().map(|base| base as usize).or_else(|| self.asm.base_of(slice.data))?;
        let totals = self.constants.totals(base)?;
        let offset = self.asm.wrapping_sub(slice.data, Int::of(base));
        let first = self.asm.wrapping_add(totals, offset);
        let [before, after] = [0.into(), slice.length].map(|at| self.asm.load(first, at, Bounds::ALL));
        Some(self.asm.wrapping_sub(after, before).assuming(sums, &mut self.asm))
    }

    pub fn concatenate(&mut self, a: &Val, b: &Val) -> Flow<Val> {
        let kind = self.new_like(a);
        let joined = self.joined(if kind == Kind::Str { kind } else { Kind::Tuple }, &[a, b])?;
        self.make(kind, joined)
    }

    /// The items of `parts` in turn, as a row or else in new memory.
    pub fn joined(&mut self, kind: Kind, parts: &[&Val]) -> Flow<Val> {
        let lengths = parts.iter().map(|part| self.length(part)).collect::<Flow<Vec<_>>>()?;
        let length =
            lengths.iter().fold(0.into(), |total: Int, &length| self.asm.wrapping_add(total, length));
        if length.constant().is_some_and(|length| length <= LONGEST_ROW)
            && let Some(rows) = parts.iter().map(|part| self.row(part)).collect::<Option<Vec<_>>>()
        {
            return Ok(Val::row(kind, rows.concat()));
        }
        let mut item = Ty::Never;
        for part in parts {
            let own = self.item_type(part)?;
            item = self.facts.join(&item, &own);
        }
        // Short parts are copied whole, at their longest, which spares a branch that is hard to predict.
        let room = self.asm.wrapping_add(length, SLACK as i64);
        let (length, data) = (length.assuming(LENGTHS, &mut self.asm), self.allocate(room));
        let mut at = data;
        for (part, length) in parts.iter().zip(lengths) {
            self.copy_items(part, at, &item, true)?;
            at = self.asm.offset(at, length);
        }
        Ok(Val::Seq(Seq { kind, data, length, item }))
    }

    pub fn repeat(&mut self, val: &Val, times: Int) -> Flow<Val> {
        let (kind, times, length) = (self.new_like(val), self.asm.max(times, 0), self.length(val)?);
        let plain = if kind == Kind::Str { kind } else { Kind::Tuple };
        let total = self.asm.checked_mul(length, times);
        let total = self.asm.within(total, LENGTHS);
        let repeated = match (times.constant(), total.constant()) {
            (Some(times @ ..=LONGEST_ROW), Some(..=LONGEST_ROW)) | (Some(times @ 1), _) => {
                self.joined(plain, &vec![val; times as usize])?
            }
            _ => {
                let (item, data) = (self.item_type(val)?, self.allocate(total));
                let turns = self.asm.min(times, total);
                self.fold(turns, [data], |this, _, [at]| {
                    this.copy_items(val, at, &item, false)?;
                    Ok([this.asm.offset(at, length)])
                })?;
                Val::Seq(Seq { kind: plain, data, length: total, item })
            }
        };
        self.make(kind, repeated)
    }
}
