//! The dictionaries and deques that the rules make. Each is a row of lists, and all its operations are the
//! prelude's. One that the interpreter would have to be shown is the interpreter's from the start.

use std::rc::Rc;

use grundy_interpreter::Builtin;
use grundy_interpreter::ir::{Collection, CompareOp, Expr};

use super::calls::Arguments;
use crate::abi::{Entry, Kind, MOST_SEARCHED, Missing, Op};
use crate::emit::{Emitter, Fault, Flow, Val};
use crate::infer::Owner;

/// The slots that a dictionary's hash table starts with.
const FIRST_SLOTS: usize = 16;

impl<'a> Emitter<'a> {
    /// `{key: value, **more}`.
    pub fn dictionary_display(&mut self, entries: &'a [(Option<Expr>, Expr)]) -> Flow<Val> {
        if entries.iter().any(|(key, _)| key.is_none()) {
            return self.spread_dictionary(entries);
        }
        let pairs = entries.iter().map(|(key, value)| self.expressions(key.iter().chain([value])));
        let pairs: Vec<Vec<Val>> = pairs.collect::<Flow<_>>()?;
        self.dictionary_of(&pairs)
    }

    /// `dict(name=value)`.
    pub fn dictionary_of_keywords(&mut self, keywords: &[(Rc<str>, Val)]) -> Flow<Val> {
        let pairs = Vec::from_iter(keywords.iter().map(|(name, val)| vec![Val::string(name), val.clone()]));
        self.dictionary_of(&pairs)
    }

    fn dictionary_of(&mut self, pairs: &[Vec<Val>]) -> Flow<Val> {
        let all =
            Val::row(Kind::Tuple, pairs.iter().map(|pair| Val::row(Kind::Tuple, pair.clone())).collect());
        if self.is_generic() {
            return self.generic_fresh(Op::Gather(Collection::Dict), &[all]);
        }
        let [keys, values] = [0, 1].map(|at| Vec::from_iter(pairs.iter().map(|pair| pair[at].clone())));
        let sites = [0, 1, 2, 3].map(|at| self.site().then(("fixed", at)));
        if sites.iter().all(|&site| self.facts.ownership.owner(site) == Owner::Nobody)
            && self.are_distinct(&keys)?
        {
            let lists = sites.into_iter().zip([keys, values, Vec::new(), vec![Val::int(0)]]);
            let lists = lists.map(|(site, items)| Val::row(Kind::List(site), items));
            return Ok(Val::row(Kind::Dict(Missing::Error), lists.collect()));
        }
        self.helper("dict", [all])
    }

    fn spread_dictionary(&mut self, entries: &'a [(Option<Expr>, Expr)]) -> Flow<Val> {
        if self.is_generic() {
            return Err(self.deoptimise("it spreads a dictionary that is the interpreter's"));
        }
        let made = self.new_collection(Kind::Dict(Missing::Error))?;
        for (key, value) in entries {
            let given = self.expressions(key.iter().chain([value]))?;
            self.nested(value.span, |this| match &given[..] {
                [key, value] => this.helper("dict___set_item", [made.clone(), key.clone(), value.clone()]),
                _ => this.helper("_spread", [made.clone(), given[0].clone()]),
            })?;
        }
        Ok(made)
    }

    /// Whether there are a few `keys`, and they are known to differ.
    fn are_distinct(&mut self, keys: &[Val]) -> Flow<bool> {
        if !(1..=MOST_SEARCHED).contains(&keys.len()) || !keys.iter().all(is_fixed_key) {
            return Ok(false);
        }
        for (at, key) in keys.iter().enumerate() {
            for earlier in &keys[..at] {
                if self.compare(CompareOp::Equal, key, earlier)?.constant() != Some(0) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// A new, empty container of `kind`.
    pub fn new_collection(&mut self, kind: Kind) -> Flow<Val> {
        // The keys, the values, the slots, and the count of removals.
        let zeros: &[usize] = if kind == Kind::Deque { &[0] } else { &[0, 0, FIRST_SLOTS, 1] };
        let mut lists = Vec::new();
        for (at, &length) in zeros.iter().enumerate() {
            let site = self.site().then(at);
            if matches!(self.facts.ownership.owner(site), Owner::Interpreter | Owner::Original) {
                return Err(self.retry_in_host());
            }
            self.facts.ownership.note_change(site, true);
            lists.push(self.make(Kind::List(site), Val::row(Kind::Tuple, vec![Val::int(0); length]))?);
        }
        Ok(Val::row(kind, lists))
    }

    /// Does the prelude's operation `name`, if `of` is such a container.
    pub fn on_collection(&mut self, of: &Val, name: &str, operands: &[Val]) -> Flow<Option<Val>> {
        if of.is(Kind::is_made_of_lists) {
            self.prelude_method(of, name, &Arguments::of(operands))
        } else {
            Ok(None)
        }
    }

    /// The prelude's vocabulary for these containers.
    pub fn collection_primitive(&mut self, name: &str, arguments: &[Val]) -> Flow<Option<Val>> {
        let as_kind = |kind, lists: &[Val]| Val::row(kind, lists.to_vec());
        Ok(Some(match (name, arguments) {
            ("_new_dict", []) => self.new_collection(Kind::Dict(Missing::Error))?,
            ("_new_counter", []) => self.new_collection(Kind::Dict(Missing::Zero))?,
            ("_new_deque", []) => self.new_collection(Kind::Deque)?,
            ("_new_default", &[Val::Known(index)]) => {
                let missing = match self.constants.builtin(index).map(Builtin::name) {
                    Some("int") => Missing::NewInt,
                    Some("list") => Missing::NewList,
                    Some("set") => Missing::NewSet,
                    _ => return Ok(None),
                };
                self.new_collection(Kind::Dict(missing))?
            }
            ("_new_like", [Val::Row(row)]) => self.new_collection(row.kind)?,
            ("_lists", [Val::Row(row)]) => as_kind(Kind::Tuple, &row.items),
            ("_keys", [Val::Row(row)]) => as_kind(Kind::View(Entry::Key), &row.items),
            ("_values", [Val::Row(row)]) => as_kind(Kind::View(Entry::Value), &row.items),
            ("_pairs", [Val::Row(row)]) => as_kind(Kind::View(Entry::Pair), &row.items),
            ("_is_dict", [val]) if !val.is_opaque() => {
                Val::bool(val.is(|kind| matches!(kind, Kind::Dict(_))))
            }
            ("_is_counter", [val]) => Val::bool(val.kind() == Some(Kind::Dict(Missing::Zero))),
            ("_default", [val]) => match val.kind() {
                Some(Kind::Dict(Missing::NewInt)) => Val::int(0),
                Some(Kind::Dict(Missing::NewList)) => {
                    self.convert(self.new_list(), &as_kind(Kind::Tuple, &[]))?
                }
                Some(Kind::Dict(Missing::NewSet)) => {
                    self.convert(Kind::Set(self.site()), &as_kind(Kind::Tuple, &[]))?
                }
                _ => return Err(self.throw(Fault::Key)),
            },
            ("_is_searched", [Val::Row(row)]) => Val::bool(!matches!(row.items[2], Val::Cell(..))),
            ("_is_member", [val]) => Val::bool(val.is(Kind::is_enumerated)),
            ("_is_key", [val]) => Val::bool(val.ty().is_some_and(|ty| ty.is_member())),
            ("_mixed", [hash, word]) if let Some((hash, word)) = hash.whole().zip(word.whole()) => {
                // Multiplying by 2^64 over the golden ratio leaves every bit's mark on the high half.
                let sum = self.asm.wrapping_add(hash, word);
                let product = self.asm.wrapping_mul(sum, 0x9E37_79B9_7F4A_7C15_u64.cast_signed());
                let high = self.asm.shift_right(product, 32);
                Val::Int(self.asm.and(high, i64::from(u32::MAX)))
            }
            _ => return Ok(None),
        }))
    }
}

/// Whether `val` is a constant that can be hashed.
fn is_fixed_key(val: &Val) -> bool {
    match val {
        Val::Row(row) => {
            matches!(row.kind, Kind::Tuple | Kind::Str | Kind::Member(_))
                && row.items.iter().all(is_fixed_key)
        }
        _ => val.whole().is_some_and(|n| n.constant().is_some()),
    }
}
