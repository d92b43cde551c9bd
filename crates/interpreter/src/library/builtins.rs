//! The functions and types that need no import.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::{
    ANY_KEYWORD, Args, Builtin, MANY, class, classes, collections, def, dicts, exceptions, fractions, grundy,
    integers, itertools, math, sets, sorting, system, text,
};
use crate::ir::{BinaryOp, CompareOp};
use crate::vm::numbers::{index, integer};
use crate::{Error, Iter, Object, Other, Range, Result, Tuple, Vm};

pub static FUNCTIONS: &[Builtin] = &[
    def("len", 1..=1, |vm, a| vm.length(&a[0])),
    class("range", 1..=3, |_, a| range(&a)),
    def("min", 1..=MANY, |vm, a| extreme(vm, a, CompareOp::Less)).keywords(&["key", "default"]),
    def("max", 1..=MANY, |vm, a| extreme(vm, a, CompareOp::Greater)).keywords(&["key", "default"]),
    def("sum", 1..=2, sum).keywords(&["start"]),
    def("abs", 1..=1, |vm, a| math::absolute(vm, &a[0])),
    def("any", 1..=1, |vm, a| vm.find(&a[0], |vm, item| vm.truth(&item)).map(Object::from)),
    def("all", 1..=1, |vm, a| Ok(Object::from(!vm.find(&a[0], |vm, item| Ok(!vm.truth(&item)?))?))),
    def("sorted", 1..=1, |vm, a| {
        vm.collect(&a[0]).and_then(|items| sorting::sorted(vm, items, a)).map(Object::list)
    })
    .keywords(&["key", "reverse"]),
    class("tuple", 0..=1, |vm, a| tuple(vm, &a.first_or_empty())),
    class("list", 0..=1, |vm, a| vm.list(&a.first_or_empty())),
    class("set", 0..=1, |vm, a| Ok(sets::wrap(false, sets::members(vm, &a.first_or_empty())?))),
    class("frozenset", 0..=1, |vm, a| Ok(sets::wrap(true, sets::members(vm, &a.first_or_empty())?))),
    class("dict", 0..=1, |vm, a| dicts::new(vm, crate::DictKind::Plain, a.first(), a.keywords))
        .keywords(ANY_KEYWORD),
    class("int", 0..=2, integers::convert).keywords(&["base"]),
    class("bool", 0..=1, |vm, a| vm.truth(a.first().unwrap_or(&Object::None)).map(Object::from)),
    class("float", 0..=1, |_, a| a.first().map_or(Ok(0.0), math::convert).map(Object::from)),
    class("str", 0..=1, |vm, a| {
        a.first().map_or(Ok(String::new()), |value| vm.to_text(value)).map(Object::str)
    }),
    class("object", 0..=0, |_, _| Ok(Other::Hint.into())),
    class("type", 1..=1, |_, a| type_of(&a[0])),
    class("enumerate", 0..=2, enumerate).keywords(&["iterable", "start"]),
    class("zip", 0..=MANY, zip).keywords(&["strict"]),
    class("map", 2..=MANY, map),
    class("filter", 2..=2, |vm, a| itertools::filter(vm, a, true)),
    class("reversed", 1..=1, |vm, a| reversed(vm, &a[0])),
    def("iter", 1..=2, iter),
    def("next", 1..=2, |vm, a| {
        let exhausted = || {
            error!(StopIteration, "the iterator has no more items")
                .hint("give a default, as in `next(items, None)`")
        };
        vm.next(&a[0])?.or_else(|| a.get(1).cloned()).ok_or_else(exhausted)
    }),
    def("divmod", 2..=2, |vm, a| {
        Ok(Object::tuple([
            vm.binary(BinaryOp::FloorDivide, &a[0], &a[1])?,
            vm.binary(BinaryOp::Modulo, &a[0], &a[1])?,
        ]))
    }),
    def("pow", 0..=3, integers::power).keywords(&["base", "exp", "mod"]),
    def("round", 1..=2, math::round).keywords(&["ndigits"]),
    def("bin", 1..=1, |vm, a| in_base(vm, &a[0], "#b")),
    def("oct", 1..=1, |vm, a| in_base(vm, &a[0], "#o")),
    def("hex", 1..=1, |vm, a| in_base(vm, &a[0], "#x")),
    def("chr", 1..=1, |_, a| character(&a[0]).map(Object::from)),
    def("ord", 1..=1, |_, a| match text(&a[0])? {
        one if one.length() == 1 => Ok(Object::Int(one.chars().map(|c| c as i64).sum())),
        other => {
            fail!(TypeError, "ord() expected a character, but string of length {} found", other.length())
        }
    }),
    def("repr", 1..=1, |vm, a| vm.repr(&a[0]).map(Object::str)),
    def("ascii", 1..=1, |vm, a| vm.format(&a[0], Some('a'), "").map(Object::str)),
    def("format", 1..=2, |vm, a| {
        vm.format(&a[0], None, a.get(1).map(text).transpose()?.map_or("", |spec| spec)).map(Object::str)
    }),
    def("isinstance", 2..=2, |vm, a| is_instance(vm, &a[0], &a[1]).map(Object::from)),
    def("callable", 1..=1, |_, a| Ok(a[0].is_callable().into())),
    def("print", 0..=MANY, print).keywords(&["sep", "end", "file", "flush"]),
    def("hash", 1..=1, |vm, a| match a[0].as_big() {
        _ if let Some(hash) = vm.special(&a[0], "__hash__", &[])? => Ok(hash),
        Some(n) => Ok(Some(n % HASH_MODULUS)
            .filter(|hash| *hash != (-1).into())
            .map_or(Object::Int(-2), Object::from)),
        None => Ok(Object::Int(crate::object::hash(&a[0])? as i64)),
    }),
    def("input", 0..=1, |_, _| Err(system::no_input())),
    def("exit", 0..=1, system::exit),
    def("quit", 0..=1, system::exit),
    def("__host__", 0..=MANY, |vm, a| vm.call_foreign(&a)),
];

/// CPython hashes an integer to its remainder by this.
const HASH_MODULUS: i64 = (1 << 61) - 1;

static NONE_TYPE: Builtin = class("NoneType", 0..=0, |_, _| Ok(Object::None));

/// `len(of)`.
pub fn length(of: &Object) -> Result<Object> {
    match (of.size(), of, of.as_other()) {
        (Some(size), ..) => Ok(size.into()),
        (_, Object::Range(range), _) => index(&range.length().into()).map(Object::Int),
        (_, _, Some(Other::WideRange([_, length, _]))) => index(&length.clone().into()).map(Object::Int),
        _ => fail!(TypeError, "object of type '{}' has no len()", of.type_name()),
    }
}

/// `tuple(items)`.
pub fn tuple(vm: &mut Vm, items: &Object) -> Result<Object> {
    match items {
        Object::Tuple(_) => Ok(items.clone()),
        Object::List(items) => {
            vm.reserve(items.borrow().len())?;
            Ok(Object::Tuple(Tuple::copied(&[&items.borrow()])))
        }
        _ => vm.collect(items).map(Object::tuple),
    }
}

/// `range(*bounds)`, for one to three bounds.
pub fn range(bounds: &[Object]) -> Result<Object> {
    if let Some(range) = Range::of(bounds) {
        return Ok(range.into());
    }
    let [start, stop, step] = Range::spelled_out(bounds);
    let (start, stop, step) =
        (integer(start)?.into_owned(), integer(stop)?.into_owned(), integer(step)?.into_owned());
    if step.is_zero() {
        fail!(ValueError, "range() arg 3 must not be zero");
    }
    let length = (stop - &start).div_ceil(&step).max(BigInt::ZERO);
    Ok(Other::WideRange([start, length, step]).into())
}

fn extreme(vm: &mut Vm, a: Args, better: CompareOp) -> Result<Object> {
    if let ([Object::Int(x), Object::Int(y)], []) = (&*a, a.keywords) {
        return Ok(Object::Int(if better == CompareOp::Less { *x.min(y) } else { *x.max(y) }));
    }
    let items = if let [items] = &*a { items.clone() } else { Object::tuple(a.iter().cloned()) };
    let (key, mut best) = (a.optional(MANY, "key"), None::<(Object, Object)>);
    vm.each(&items, |vm, item| {
        let rank = sorting::rank(vm, key, &item)?;
        if best.as_ref().map_or(Ok(true), |(best, _)| vm.test(better, &rank, best))? {
            best = Some((rank, item));
        }
        Ok(())
    })?;
    let name = a.callee.name;
    let empty = || {
        error!(ValueError, "{name}() arg is an empty sequence")
            .hint(format!("give a default, as in `{name}(items, default=0)`"))
    };
    best.map(|(_, item)| item).or_else(|| a.keyword("default").cloned()).ok_or_else(empty)
}

fn sum(vm: &mut Vm, a: Args) -> Result<Object> {
    let start = a.given(1, "start").cloned().unwrap_or(Object::Int(0));
    if let Object::Str(_) = start {
        return Err(error!(TypeError, "sum() can't sum strings").hint("use `\"\".join(...)`"));
    }
    fold(vm, BinaryOp::Add, start, &a[0])
}

/// `total op item` for each of `items` in turn.
#[inline]
pub fn fold(vm: &mut Vm, op: BinaryOp, mut total: Object, items: &Object) -> Result<Object> {
    vm.each(items, |vm, item| {
        let next = vm.binary(op, &total, &item)?;
        total.assign(next);
        Ok(())
    })?;
    Ok(total)
}

fn enumerate(vm: &mut Vm, a: Args) -> Result<Object> {
    let mut next = a
        .given(1, "start")
        .map_or(Ok(Object::Int(0)), |start| integer(start).map(|n| n.into_owned().into()))?;
    let mut items = vm.cursor(a.required(0, "iterable")?)?;
    Ok(Iter::native("enumerate", move |vm| {
        let Some(item) = items.next(vm)? else { return Ok(None) };
        let following = vm.binary(BinaryOp::Add, &next, &Object::Int(1))?;
        Ok(Some(Object::tuple([std::mem::replace(&mut next, following), item])))
    }))
}

fn zip(vm: &mut Vm, a: Args) -> Result<Object> {
    let (mut sources, strict) = (itertools::cursors(vm, &a)?, a.keyword("strict").is_some_and(Object::truth));
    Ok(Iter::native("zip", move |vm| {
        let row = itertools::row(vm, &mut sources)?;
        if row.len() == sources.len() && !row.is_empty() {
            return Ok(Some(Object::tuple(row)));
        }
        for source in sources.iter_mut().skip(1).filter(|_| strict) {
            if !row.is_empty() || source.next(vm)?.is_some() {
                fail!(ValueError, "the arguments of zip() differ in length");
            }
        }
        Ok(None)
    }))
}

fn map(vm: &mut Vm, a: Args) -> Result<Object> {
    let (function, mut sources) = (a[0].clone(), itertools::cursors(vm, &a[1..])?);
    Ok(Iter::native("map", move |vm| {
        let row = itertools::row(vm, &mut sources)?;
        (row.len() == sources.len()).then(|| vm.call(&function, &row, &[])).transpose()
    }))
}

fn iter(vm: &mut Vm, a: Args) -> Result<Object> {
    let [function, sentinel] = &*a else { return vm.iterate(&a[0]) };
    let (function, sentinel) = (function.clone(), sentinel.clone());
    Ok(Iter::native("callable_iterator", move |vm| {
        let item = vm.call(&function, &[], &[])?;
        Ok((!crate::object::same(&item, &sentinel)?).then_some(item))
    }))
}

fn reversed(vm: &mut Vm, of: &Object) -> Result<Object> {
    match (of, of.as_other()) {
        _ if let Some(items) = vm.special(of, "__reversed__", &[])? => Ok(items),
        _ if of.class().is_some() && vm.length(of).is_ok() => {
            Ok(Iter::over("reversed", vm.collect(of)?.into_iter().rev()))
        }
        (Object::Range(range), _) => {
            let range = **range;
            Ok(Iter::over(
                "reversed",
                (0..range.length()).rev().map(move |place| Object::Int(range.at(place))),
            ))
        }
        (_, Some(Other::WideRange([start, length, step]))) => {
            vm.iterate(&Other::WideRange([start + (length - 1) * step, length.clone(), -step]).into())
        }
        (Object::Tuple(_) | Object::List(_), _) => {
            let (of, places) = (of.clone(), (0..of.size().unwrap_or(0)).rev());
            Ok(Iter::over("reversed", places.map_while(move |place| of.item_at(place))))
        }
        _ if of.size().is_some() && of.as_set().is_none() => {
            Ok(Iter::over("reversed", vm.collect(of)?.into_iter().rev()))
        }
        _ => fail!(TypeError, "'{}' object is not reversible", of.type_name()),
    }
}

fn in_base(vm: &mut Vm, number: &Object, spec: &str) -> Result<Object> {
    integer(number)?;
    vm.format(number, None, spec).map(Object::str)
}

/// `chr(code)`.
pub fn character(code: &Object) -> Result<char> {
    let code = index(code)?;
    u32::try_from(code)
        .ok()
        .and_then(char::from_u32)
        .ok_or_else(|| error!(ValueError, "{code} is not the code of a character"))
}

fn type_of(object: &Object) -> Result<Object> {
    if let Object::Instance(instance) = object {
        return Ok(Object::Class(instance.class.clone()));
    }
    let mut types = FUNCTIONS
        .iter()
        .chain(collections::TYPES)
        .chain(grundy::FUNCTIONS)
        .chain(fractions::TYPES)
        .chain(exceptions::types())
        .chain([&NONE_TYPE]);
    let found =
        types.find(|builtin| builtin.is_type && builtin.is_called(object.type_name())).map(Object::Builtin);
    found.ok_or_else(|| {
        Error::new(format!("`type` is not supported for a value of type '{}'", object.type_name()))
    })
}

fn is_instance(vm: &mut Vm, object: &Object, types: &Object) -> Result<bool> {
    match types {
        Object::Tuple(_) => vm.nested(|vm| vm.find(types, |vm, choice| is_instance(vm, object, &choice))),
        _ if matches!(types, Object::Class(_)) || exceptions::is_exception_type(types) => {
            Ok(type_of(object).is_ok_and(|class| classes::is_subclass(&class, types)))
        }
        Object::Builtin(class) if class.is_type => Ok(match (object, class.name) {
            (Object::Instance(_), "object") => true,
            (Object::Instance(instance), "enum.Enum") => instance.class.enumerated.get().is_some(),
            (Object::Instance(_), _) => object.base().is_some_and(|base| class.is_called(base.type_name())),
            (Object::Bool(_), "int") | (Object::Dict(_), "dict") | (_, "object") => true,
            (Object::Builtin(builtin), "type") => builtin.is_type,
            _ => class.is_called(object.type_name()),
        }),
        _ => Err(error!(TypeError, "isinstance() takes a type or a tuple of types")
            .hint("write `isinstance(x, (int, str))`")),
    }
}

fn print(vm: &mut Vm, a: Args) -> Result<Object> {
    let option =
        |name, default| a.optional(MANY, name).map_or(Ok(default), |value| text(value).map(|text| &**text));
    let words = a.iter().map(|value| vm.to_text(value).map(Object::str)).collect::<Result<Vec<_>>>()?;
    let line = text(&super::join(vm, option("sep", " ")?, &words)?)?.to_string() + option("end", "\n")?;
    system::write(vm, &line);
    Ok(Object::None)
}

/// `str(number)` for a big number, with the time that it takes allowed for.
pub fn digits(vm: &mut Vm, number: &BigInt, radix: u32) -> Result<String> {
    vm.allow_bits(number.bits())?;
    Ok(number.abs().to_str_radix(radix))
}
