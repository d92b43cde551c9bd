//! The built-in functions that are generated directly, and the primitives that the prelude is written in.

use grundy_interpreter::Object;
use grundy_interpreter::ir::BinaryOp;

use super::calls::Arguments;
use super::functions::is_function;
use crate::abi::{Bounds, Kind, LETTERS, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Fault, Flow, Seq, Val};
use crate::runtime;

/// The surrogates, which are no letters of a string.
const SURROGATES: i64 = 0xD800;
/// Below this, the square root of a float is never rounded up to a whole number.
const EXACT_ROOTS: i64 = 1 << 52;
/// A greatest common divisor takes as long as so many turns of a loop.
const GCD_TURNS: i64 = 8;

impl Emitter<'_> {
    /// Calls the built-in `name`, unless that is better left to the run time.
    pub fn builtin(&mut self, name: &str, arguments: &Arguments) -> Flow<Option<Val>> {
        if let Some(result) = self.constructor(name, arguments) {
            return Ok(Some(result));
        }
        if name == "functools.partial" {
            return Ok(self.partial(arguments));
        }
        if let (
            Some([val @ (Val::Maybe(..) | Val::Pooled(_) | Val::Extended(_)), rest @ ..]),
            "bool" | "isinstance",
        ) = (arguments.plain(), name)
            && let Some(truth) = self.test_union(name, val, rest)?
        {
            return Ok(Some(Val::Bool(self.asm.is_nonzero(truth))));
        }
        if let Some(result) = arguments.plain().and_then(|plain| self.call_with_infinities(name, plain)) {
            return Ok(Some(result));
        }
        let mut arguments = arguments.clone();
        self.open_arguments(name, &mut arguments.positional)?;
        let arguments = &arguments;
        if let ("isinstance", Some([val, class])) = (name, arguments.plain())
            && let Some(is_one) = self.is_instance(val, class)
        {
            return Ok(Some(Val::bool(is_one)));
        }
        if let ("dict", Some([original])) = (name, arguments.plain())
            && let Some(copy) = self.copy_of_dictionary(original)?
        {
            return Ok(Some(copy));
        }
        // The run time is quicker with its own objects, but cannot call the compiler's functions.
        let is_opaque = |val: &Val| {
            let is_function = matches!(*val, Val::Known(at) if is_function(self.constants.known(at)));
            (val.is_opaque() && !is_function)
                || matches!(val.kind(), Some(Kind::Record { .. } | Kind::Member(_) | Kind::Instance(_)))
        };
        let is_for_run_time =
            arguments.values().any(is_opaque) && arguments.values().all(|val| val.ty().is_some());
        if is_for_run_time && !self.in_prelude() {
            return Ok(None);
        }
        if let ("dict", [], None, [_, ..]) =
            (name, &arguments.positional[..], &arguments.spread, &arguments.keywords[..])
        {
            return self.dictionary_of_keywords(&arguments.keywords).map(Some);
        }
        if let Some(plain) = arguments.plain() {
            let result =
                if name.starts_with('_') { self.primitive(name, plain)? } else { self.direct(name, plain)? };
            if result.is_some() {
                return Ok(result);
            }
        }
        match self.prelude_function(&name.replace('.', "_")) {
            Some(closure) => self.try_call(&closure, arguments),
            None => self.method_by_type(name, arguments),
        }
    }

    /// `Sum`, `Gain`, `Again` and `Named`.
    fn constructor(&mut self, name: &str, arguments: &Arguments) -> Option<Val> {
        let (kind, fields): (_, &[&str]) = match (name, &arguments.spread) {
            ("grundy.Sum", Some(Val::Seq(parts))) if arguments.keywords.is_empty() => {
                return Some(Val::Seq(Seq { kind: Kind::Sum, ..parts.clone() }));
            }
            ("grundy.Sum", _) => return Some(Val::row(Kind::Sum, arguments.plain()?.to_vec())),
            ("grundy.Gain", None) => (Kind::Gain, &["points", "move"]),
            ("grundy.Named", None) => (Kind::Named, &["label", "move"]),
            ("grundy.Again", None) => (Kind::Again, &["position"]),
            _ => return None,
        };
        let named = fields
            .get(arguments.positional.len()..)
            .filter(|named| named.len() == arguments.keywords.len())?;
        let by_name =
            |field: &&str| Some(arguments.keywords.iter().find(|(name, _)| &**name == *field)?.1.clone());
        Some(Val::row(
            kind,
            arguments
                .positional
                .iter()
                .cloned()
                .map(Some)
                .chain(named.iter().map(by_name))
                .collect::<Option<_>>()?,
        ))
    }

    fn direct(&mut self, name: &str, arguments: &[Val]) -> Flow<Option<Val>> {
        let numbers: Option<Vec<Int>> = arguments.iter().map(Val::whole).collect();
        let are_integers = arguments.iter().all(|val| matches!(val, Val::Int(_)));
        Ok(Some(match (name, arguments, numbers.as_deref()) {
            ("range", _, Some(&[stop])) => self.range(0.into(), stop, 1.into()),
            ("range", _, Some(&[start, stop])) => self.range(start, stop, 1.into()),
            ("range", _, Some(&[start, stop, step])) => self.range(start, stop, step),
            ("min", _, Some(&[first, ref rest @ ..])) if are_integers && !rest.is_empty() => {
                Val::Int(rest.iter().fold(first, |least, &n| self.asm.min(least, n)))
            }
            ("max", _, Some(&[first, ref rest @ ..])) if are_integers && !rest.is_empty() => {
                Val::Int(rest.iter().fold(first, |most, &n| self.asm.max(most, n)))
            }
            // Of an integer and a bool, the integer is mostly the one. A tie gives the first.
            ("min" | "max", [Val::Int(_), Val::Bool(_)] | [Val::Bool(_), Val::Int(_)], Some(&[a, b])) => {
                let is_second = if name == "min" { self.asm.less(b, a) } else { self.asm.less(a, b) };
                let wants_second = matches!(arguments[1], Val::Int(_));
                self.asm.within(is_second, Bounds::exactly(wants_second.into()));
                Val::Int(if wants_second { b } else { a })
            }
            ("copy.deepcopy", [original], _) => return self.deep_copy(original),
            ("abs", _, Some(&[n])) => Val::Int(self.asm.abs(n)),
            ("int" | "round" | "math.floor" | "math.ceil", _, Some(&[n])) => Val::Int(n),
            ("math.isqrt", _, Some(&[n])) => {
                let n = self.asm.within(n, Bounds::NATURAL);
                let roots = Bounds::new(n.low().isqrt(), n.high().isqrt());
                let root = if roots.low == roots.high {
                    roots.low.into()
                } else if n.high() < EXACT_ROOTS {
                    let float = self.asm.float_of(n);
                    let root = self.asm.square_root(float);
                    self.asm.truncate(root)
                } else {
                    self.asm.call(runtime::square_root as *const (), &[n])
                };
                Val::Int(root.assuming(roots, &mut self.asm))
            }
            ("chr", _, Some(&[code])) => {
                Val::Int(self.asm.within(code, Bounds::new(0, SURROGATES - 1))).item_of(Kind::Str)
            }
            ("ord", [text], _) if let Some(code) = text.letter() => {
                Val::Int(code.assuming(LETTERS, &mut self.asm))
            }
            ("int", [text], _) if let Some(code) = text.letter() => {
                if self.expects(Fault::Value) {
                    // Other scripts have digits too.
                    let code = self.asm.within(code, Bounds::new(0, 127));
                    let digit = self.asm.wrapping_sub(code, '0' as i64);
                    let is_digit = self.asm.is_below(digit, 10);
                    self.require_or(Fault::Value, is_digit)?;
                }
                let code = self.asm.within(code, Bounds::new('0' as i64, '9' as i64));
                Val::Int(self.asm.wrapping_sub(code, '0' as i64))
            }
            ("int", [text], _) if text.kind() == Some(Kind::Str) => self.helper("_number", [text.clone()])?,
            ("int", [text, Val::Int(radix)], _)
                if text.kind() == Some(Kind::Str) && matches!(radix.constant(), Some(2..=36)) =>
            {
                self.helper("_number", [text.clone(), Val::Int(*radix)])?
            }
            ("format", [number, spec], _) => return self.formatted(number, spec),
            ("str", &[Val::Int(n)], _) => self.numeral::<10>(n),
            ("bin" | "oct" | "hex", _, Some(&[n])) => {
                let base = if name == "hex" { "x" } else { &name[..1] };
                let digits = self.numeral_in(base, n);
                self.concatenate(&Val::string(&format!("0{base}")), &digits)?
            }
            ("str", [text], _) if text.kind() == Some(Kind::Str) => text.clone(),
            ("bool", [val], _) => Val::Bool(self.truth(val).map(|truth| self.asm.is_nonzero(truth))?),
            ("len", [val], _) if val.is(Kind::has_length) => Val::Int(self.length(val)?),
            ("sum", [Val::Seq(seq)], _) if let Some(total) = self.sum_of_slice(seq) => Val::Int(total),
            ("pow", [a, b], _) => self.binary(BinaryOp::Power, a, b)?,
            ("next", [items, ..], _) if !matches!(items, Val::Generator(_)) => {
                return Err(self.retry_in_host());
            }
            ("tuple" | "list" | "set" | "frozenset", [] | [_], _) => {
                let kinds = [Kind::Tuple, self.new_list(), Kind::Set(self.site()), Kind::FrozenSet];
                let kind =
                    kinds[["tuple", "list", "set"].iter().position(|known| *known == name).unwrap_or(3)];
                self.convert(kind, arguments.first().unwrap_or(&Val::row(Kind::Tuple, Vec::new())))?
            }
            _ => return Ok(self.of_floats(name, arguments)),
        }))
    }

    /// `format(number, spec)`, for an integer, which zeros may pad.
    pub fn formatted(&mut self, number: &Val, spec: &Val) -> Flow<Option<Val>> {
        let (&Val::Int(n), Some(spec)) = (number, spec.text()) else { return Ok(None) };
        let width = spec.strip_suffix(['b', 'o', 'd', 'x']).unwrap_or(&spec);
        let is_plain = width.starts_with('0') && width.bytes().all(|digit| digit.is_ascii_digit());
        let padding = width.parse::<u8>().ok().filter(|_| is_plain);
        if self.is_generic() || (padding.is_none() && !width.is_empty()) {
            return Ok(None);
        }
        let digits = self.numeral_in(&spec[width.len()..], n);
        let Some(width) = padding else { return Ok(Some(digits)) };
        self.helper("str__zfill", [digits, Val::int(width.into())]).map(Some)
    }

    /// The digits of `n` in the base that a format has this `letter` for.
    fn numeral_in(&mut self, letter: &str, n: Int) -> Val {
        match letter {
            "b" => self.numeral::<2>(n),
            "o" => self.numeral::<8>(n),
            "x" => self.numeral::<16>(n),
            _ => self.numeral::<10>(n),
        }
    }

    /// The digits of `n`. The code gives up if it is negative.
    pub fn numeral<const RADIX: u64>(&mut self, n: Int) -> Val {
        let n = self.asm.within(n, Bounds::NATURAL);
        if n.high() < RADIX.min(10) as i64 {
            return Val::Int(self.asm.wrapping_add(n, '0' as i64)).item_of(Kind::Str);
        }
        let digits = |n: i64| i64::from(n.max(1).ilog(RADIX as i64)) + 1;
        let lengths = Bounds::new(digits(n.low()), digits(n.high()));
        let room = self.allocate(lengths.high.into());
        let end = self.asm.offset(room, lengths.high);
        let data = self.asm.call(runtime::numeral::<RADIX> as *const (), &[n, end]);
        let bytes = self.asm.wrapping_sub(end, data);
        let length = self.asm.shift_right(bytes, 3).assuming(lengths, &mut self.asm);
        let item = Ty::Int(Bounds::new('0' as i64, runtime::digit::<RADIX>(RADIX - 1) as i64));
        Val::Seq(Seq { kind: Kind::Str, data, length, item })
    }

    fn range(&mut self, start: Int, stop: Int, step: Int) -> Val {
        let moves_on = self.asm.is_nonzero(step);
        self.asm.require(moves_on);
        Val::row(Kind::Range, [start, stop, step].map(Val::Int).into())
    }

    /// `bool` or `isinstance` of a union.
    fn test_union(&mut self, name: &str, val: &Val, rest: &[Val]) -> Flow<Option<Int>> {
        Ok(match (name, val, rest) {
            ("bool", _, []) => Some(self.truth(val)?),
            ("isinstance", Val::Maybe(is_present, present), [class]) => {
                self.is_instance(present, class).map(|is_one| self.asm.and(*is_present, is_one))
            }
            ("isinstance", &Val::Pooled(number), &[Val::Known(class)]) => {
                self.constants.builtin(class).and_then(|class| self.is_pooled_instance(number, class.name()))
            }
            _ => None,
        })
    }

    fn is_instance(&self, val: &Val, class: &Val) -> Option<bool> {
        if let Val::Row(classes) = class
            && classes.kind == Kind::Tuple
        {
            return classes
                .items
                .iter()
                .try_fold(false, |any, class| Some(any | self.is_instance(val, class)?));
        }
        let &Val::Known(index) = class else { return None };
        let class = match self.constants.known(index) {
            Object::Builtin(class) => class,
            Object::Class(class) => return Some(self.class_of(val)?.derives_from(class)),
            _ => return None,
        };
        let own: &[&str] = match (val, val.kind()) {
            (Val::None, _) => &[],
            (Val::Bool(_), _) => &["bool", "int"],
            (Val::Int(_), _) => &["int"],
            (_, Some(Kind::Tuple)) => &["tuple"],
            (_, Some(Kind::Str)) => &["str"],
            (_, Some(Kind::List(_))) => &["list"],
            _ => return None,
        };
        ["bool", "int", "tuple", "str", "list", "range", "collections.deque"]
            .contains(&class.name())
            .then(|| own.contains(&class.name()))
    }

    /// The prelude's own vocabulary, which its first lines explain.
    fn primitive(&mut self, name: &str, arguments: &[Val]) -> Flow<Option<Val>> {
        let is_indexed = |kind: Kind| kind.is_sequence() || kind == Kind::Range;
        Ok(Some(match (name, arguments) {
            ("_decline", []) => return Err(self.retry_in_host()),
            ("_is_known", [number]) => Val::bool(number.whole().is_some_and(|n| n.constant().is_some())),
            ("_is_int", [val]) => Val::bool(val.whole().is_some()),
            ("_is_bool", [val]) => Val::bool(matches!(val, Val::Bool(_))),
            ("_ascii", [letter]) if let Some(code) = letter.letter() => {
                Val::Int(self.asm.within(code, Bounds::new(0, 127)))
            }
            ("_gcd", &[Val::Int(a), Val::Int(b)]) if a.constant() == Some(0) => Val::Int(b),
            ("_gcd", &[Val::Int(a), Val::Int(b)]) => {
                self.burn(GCD_TURNS.into());
                let common = self.asm.call(runtime::gcd as *const (), &[a, b]);
                Val::Int(common.assuming(Bounds::new(0, a.high().max(b.high())), &mut self.asm))
            }
            ("_is_list", [val]) => Val::bool(matches!(val.kind(), Some(Kind::List(_)))),
            ("_is_set", [val]) => Val::bool(val.is(Kind::is_set)),
            ("_is_mask", [val]) => Val::bool(matches!(val, Val::Mask(..))),
            ("_is_str", [val]) => Val::bool(val.kind() == Some(Kind::Str)),
            ("_is_indexed", [val]) => Val::bool(val.is(is_indexed)),
            ("_is_fixed", [val]) => Val::bool(val.is(is_indexed) && !matches!(val, Val::Cell(..))),
            ("_are_indexed", [all]) => Val::bool(match all {
                Val::Row(row) => row.items.iter().all(|val| val.is(is_indexed)),
                _ => self.item_type(all).map(|ty| ty == Ty::Never || ty.kind().is_some_and(is_indexed))?,
            }),
            ("_is_inspected", [set]) => Val::bool(
                set.kind().and_then(Kind::site).is_none_or(|site| self.facts.site(site).is_inspected),
            ),
            ("_like", [model, items]) => self.convert(self.new_like(model), items)?,
            ("_sorted", [items]) => self.sorted(items)?,
            ("_append", [of, val]) => self.insert(of, None, val).map(|()| Val::None)?,
            ("_insert", [of, at, val]) if let Some(at) = at.whole() => {
                self.insert(of, Some(at), val).map(|()| Val::None)?
            }
            ("_remove", [of, at, count]) if let Some((at, count)) = at.whole().zip(count.whole()) => {
                self.remove(of, at, count).map(|()| Val::None)?
            }
            ("_search", [set, member]) => {
                Val::Int(self.search(set, member)?.ok_or_else(|| self.retry_in_host())?)
            }
            ("_place_for", [set, member]) => Val::Int(self.place_for(set, member)?),
            ("_has_own_bit", [set, member]) => Val::Bool(self.has_own_bit(set, member)?),
            _ => return self.collection_primitive(name, arguments),
        }))
    }
}
