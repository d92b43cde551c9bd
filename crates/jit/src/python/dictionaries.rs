//! Module-level dictionaries that nothing changes, read from a copy: sorted keys, and values beside them.

use grundy_interpreter::ir::{Expr, ExprKind, Variable};
use grundy_interpreter::{Builtin, DictKind, Object};

use crate::abi::{Bounds, Kind, MOST_SEARCHED, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Fault, Flow, Seq, Val};

impl<'a> Emitter<'a> {
    /// The value of `expr`, which is only looped over. A tuple then does as well as a view of a dictionary.
    pub fn iterable(&mut self, expr: &'a Expr) -> Flow<Val> {
        let (of, name) = match &expr.kind {
            ExprKind::Call { callee, arguments, keywords }
                if let ExprKind::Attribute(of, name) = &callee.kind
                    && arguments.is_empty()
                    && keywords.is_empty() =>
            {
                (&**of, &**name)
            }
            _ => (expr, "keys"),
        };
        if let ExprKind::Variable(variable @ Variable::Global(_)) = of.kind
            && let Val::Known(index) = self.read(variable)?
            && let Some(entries) = self.constants.entries(index, name)
        {
            return Ok(entries);
        }
        self.expression(expr)
    }

    /// Whether `callee` is a built-in that only loops over, or counts, the argument at `place` among `count`.
    pub fn only_iterates(&self, callee: &Val, place: usize, count: usize) -> bool {
        let &Val::Known(index) = callee else { return false };
        match self.constants.builtin(index).map_or("", Builtin::name) {
            "min" | "max" => count == 1,
            "len" | "list" | "tuple" | "set" | "frozenset" | "sorted" | "sum" | "any" | "all"
            | "enumerate" => place == 0,
            "map" | "filter" => place > 0,
            name => name == "zip",
        }
    }

    /// `dictionary[key]`, if that is a constant string, and is there. The other values may be of any type.
    pub fn value_for_constant(&mut self, dictionary: &Val, key: &Val) -> Option<Val> {
        let &Val::Known(index) = dictionary else { return None };
        let holder = self.constants.known(index).clone();
        let Object::Dict(entries) = &holder else { return None };
        let value = entries.borrow().get(&Object::str(key.text()?)).ok()??.clone();
        (!self.is_generic() && self.constants.rely_on(&holder)).then(|| self.constants.val(&value))
    }

    pub fn is_plain_dictionary(&self, val: &Val) -> bool {
        let &Val::Known(index) = val else { return false };
        matches!(self.constants.known(index), Object::Dict(own) if matches!(own.kind, DictKind::Plain))
    }

    /// A copy of `dictionary` that the rules may change.
    pub fn copy_of_dictionary(&mut self, dictionary: &Val) -> Flow<Option<Val>> {
        let &Val::Known(index) = dictionary else { return Ok(None) };
        let is_plain = self.is_plain_dictionary(dictionary) && !self.is_generic();
        let pairs = is_plain.then(|| self.constants.entries(index, "items")).flatten();
        pairs.map(|pairs| self.helper("dict", [pairs])).transpose()
    }

    /// What `dictionary` gives for a missing key, if it is a `Counter`.
    pub fn zero_of_counter(&self, dictionary: &Val) -> Option<Val> {
        let &Val::Known(index) = dictionary else { return None };
        let is_counter =
            matches!(self.constants.known(index), Object::Dict(own) if matches!(own.kind, DictKind::Counter));
        is_counter.then(|| Val::int(0))
    }

    /// The values of `dictionary` and the index of `key` among them, which is negative if it is absent.
    pub fn look_up(&mut self, dictionary: &Val, key: &Val) -> Flow<Option<(Seq, Int)>> {
        let (&Val::Known(index), false) = (dictionary, self.is_generic()) else { return Ok(None) };
        let Some([keys, values]) = self.constants.dictionary(index) else { return Ok(None) };
        let place = match (&keys.item, key) {
            (Ty::Int(all), &Val::Int(key)) if all.high.abs_diff(all.low) < keys.length.low() as u64 => {
                let (is_below, is_above) = (self.asm.less(key, all.low), self.asm.less(all.high, key));
                let (is_absent, place) =
                    (self.asm.or(is_below, is_above), self.asm.wrapping_sub(key, all.low));
                Some(self.asm.select(is_absent, -1, place))
            }
            _ if let Some(place) = self.search(&Val::Seq(keys.clone()), key)? => Some(place),
            // They are laid out otherwise than the key, as letters are than a slice of a string.
            _ if keys.length.low() <= MOST_SEARCHED as i64 && self.type_of(key)?.is_member() => self
                .helper("_index_among", [Val::Seq(Seq { kind: Kind::Tuple, ..keys }), key.clone()])?
                .whole(),
            _ => None,
        };
        Ok(place.map(|place| (values, place)))
    }

    /// `dictionary[key]`, or with a `default`, `dictionary.get(key, default)`.
    pub fn value_for(&mut self, dictionary: &Val, key: &Val, default: Option<&Val>) -> Flow<Option<Val>> {
        let Some((values, place)) = self.look_up(dictionary, key)? else { return Ok(None) };
        let is_absent = if default.is_some() { self.asm.less(place, 0) } else { false.into() };
        let value = |this: &mut Self, is_absent| match default {
            Some(default) if is_absent => Ok(default.clone()),
            _ => {
                let is_present = this.asm.at_most(0, place);
                this.require_or(Fault::Key, is_present)?;
                let place = place.assuming(Bounds::NATURAL, &mut this.asm);
                this.asm.assume_inside(place, values.length);
                Ok(this.load(values.data, place, &values.item))
            }
        };
        self.either(|this, yes, no| this.branch(is_absent, yes, no), value).map(Some)
    }
}
