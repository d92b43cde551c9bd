//! Module-level dictionaries that nothing changes, read from a copy: sorted keys, and values beside them.

use grundy_interpreter::ir::{Expr, ExprKind, Variable};
use grundy_interpreter::{Builtin, DictKind, Object};

use crate::abi::{Bounds, Kind, MOST_SEARCHED, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Fault, Flow, Seq, Val};

impl<'a> Emitter<'a> {
    /// The value of `expr`, which is only looped over. A tuple then does as well as a view of a dictionary.
    pub fn iterable(&mut self, expr: &'a Expr) -> Flow<Val> {
        if let Some(items) = self.listed_under_key(expr)? {
            return Ok(items);
        }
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

    /// The items of `expr`, if it is like `graph.get(node, ())`. To a loop it is nothing whether the default is of the
    /// same kind as the values.
    fn listed_under_key(&mut self, expr: &'a Expr) -> Flow<Option<Val>> {
        let ExprKind::Call { callee, arguments, keywords } = &expr.kind else { return Ok(None) };
        let (ExprKind::Attribute(of, name), [key, default], []) =
            (&callee.kind, &arguments[..], &keywords[..])
        else {
            return Ok(None);
        };
        let ExprKind::Variable(variable @ Variable::Global(_)) = of.kind else { return Ok(None) };
        if &**name != "get" || self.in_prelude() || !self.is_empty_container(default) {
            return Ok(None);
        }
        let dictionary = self.read(variable)?;
        if !self
            .kind_of_values(&dictionary)
            .is_some_and(|kind| kind.is_set() || matches!(kind, Kind::Tuple | Kind::List(_)))
        {
            return Ok(None);
        }
        let key = self.expression(key)?;
        self.value_or_empty(&dictionary, &key)?.ok_or_else(|| self.retry_in_host()).map(Some)
    }

    /// The kind that all the values of `dictionary` are of, if it is read from a copy.
    fn kind_of_values(&mut self, dictionary: &Val) -> Option<Kind> {
        let (&Val::Known(index), false) = (dictionary, self.is_generic()) else { return None };
        let [_, values] = self.constants.dictionary(index)?;
        values.item.kind().filter(|_| values.length.low() > 0)
    }

    /// The container that `dictionary` has for `key`, or else an empty one of its kind.
    fn value_or_empty(&mut self, dictionary: &Val, key: &Val) -> Flow<Option<Val>> {
        let Some((values, place)) = self.look_up(dictionary, key)? else { return Ok(None) };
        let (is_absent, place) = (self.asm.less(place, 0), self.asm.max(place, 0));
        self.asm.assume_inside(place, values.length);
        Ok(Some(match self.load(values.data, place, &values.item) {
            Val::Mask(kind, members, bits) => Val::Mask(kind, members, self.asm.select(is_absent, 0, bits)),
            value => {
                let items = self.seq(&value)?;
                Val::Seq(Seq { length: self.asm.select(is_absent, 0, items.length), ..items })
            }
        }))
    }

    /// Whether `expr` is `()`, `[]`, `set()` or `frozenset()`.
    fn is_empty_container(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Constant(object) => object.size() == Some(0),
            ExprKind::Display(_, items) => items.is_empty(),
            ExprKind::Call { callee, arguments, keywords } => {
                arguments.is_empty()
                    && keywords.is_empty()
                    && matches!(self.builtin_named_by(callee), Some("set" | "frozenset"))
            }
            _ => false,
        }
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

    /// `dictionary[key]`, where a `Counter` or a total `defaultdict` has a value for every key.
    pub fn item_of_dictionary(&mut self, dictionary: &Val, key: &Val) -> Flow<Option<Val>> {
        let &Val::Known(index) = dictionary else { return Ok(None) };
        let default = match self.constants.known(index) {
            Object::Dict(own) if matches!(own.kind, DictKind::Counter) => Some(Object::Int(0)),
            Object::Dict(own) => own.default_value(),
            _ => None,
        };
        match (default, self.kind_of_values(dictionary)) {
            (Some(Object::List(_)), Some(Kind::List(_))) | (Some(Object::Set(_)), Some(Kind::Set(_))) => {
                self.value_or_empty(dictionary, key)
            }
            (Some(Object::Int(n)), _) => self.value_for(dictionary, key, Some(&Val::int(n))),
            _ => self.value_for(dictionary, key, None),
        }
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
