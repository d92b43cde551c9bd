//! What the check assumes of built-in functions and methods.

use grundy_interpreter::Builtin;

/// Whether the built-in gives a number, a bool or a string, which refers to none of its arguments.
pub fn gives_scalar(name: &str) -> bool {
    matches!(name, "len" | "int" | "float" | "abs" | "str" | "ord" | "chr" | "bin" | "oct" | "hex" | "repr")
        || matches!(name, "divmod" | "pow" | "round" | "format" | "str.join" | "bool" | "any" | "all")
        || matches!(name, "isinstance" | "callable")
        || name.starts_with("math.") && name != "math.prod"
}

/// Whether a built-in or a method may give a bool when it is given none.
pub fn makes_bools(name: &str) -> bool {
    let short = name.rsplit('.').next().unwrap_or(name);
    matches!(short, "bool" | "any" | "all" | "callable" | "startswith" | "endswith")
        || short.starts_with("is") && !matches!(short, "isqrt" | "islice")
        || name.starts_with("operator.")
}

/// Whether a built-in may give a float when it is given none. The results of most others may be bools anyway.
pub fn makes_floats(name: &str) -> bool {
    match name.strip_prefix("math.") {
        Some(name) => !matches!(name, "isqrt" | "gcd" | "lcm" | "comb" | "perm" | "factorial" | "prod"),
        None => matches!(name, "float" | "pow"),
    }
}

pub fn makes_iterator(name: &str) -> bool {
    matches!(name, "map" | "filter" | "zip" | "enumerate" | "reversed" | "iter" | "heapq.merge")
        || name.starts_with("itertools.")
}

pub fn makes_odd_container(name: &str) -> bool {
    name.starts_with("dict") || name.starts_with("collections.") || name == "str.maketrans"
}

/// Whether it gives a new list, set or the like, of the items of its first argument.
pub fn gathers(name: &str) -> bool {
    matches!(name, "list" | "set" | "sorted" | "dict" | "collections.Counter" | "collections.deque")
}

/// Whether it has effects that the check does not follow, or gives something that has.
pub fn is_wild(name: &str) -> bool {
    matches!(name, "print" | "type" | "itertools.groupby" | "itertools.tee" | "collections.defaultdict")
        || name.starts_with("functools.") && name != "functools.reduce"
        // Its classes are records, but its functions ask the solver or give iterators.
        || name.strip_prefix("grundy.").is_some_and(|name| name.starts_with(char::is_lowercase))
}

/// Whether it can be called from anywhere, with anything, and no effect.
pub fn is_harmless(builtin: &Builtin) -> bool {
    let name = builtin.name();
    !(is_wild(name) || builtin.mutates() || makes_iterator(name) || is_special(builtin.short_name()))
}

/// Whether a method is beyond the check: it stands for an operator, or gives an iterator.
pub fn is_special(method: &str) -> bool {
    method.starts_with("__") || method == "elements"
}

/// Whether the argument at `place` is only iterated over, or only read, so that it may be an iterator.
pub fn iterates_over(name: &str, place: usize) -> bool {
    match name {
        "zip"
        | "heapq.merge"
        | "itertools.chain"
        | "itertools.product"
        | "itertools.zip_longest"
        | "itertools.compress" => true,
        "itertools.repeat" | "itertools.count" => false,
        "functools.reduce" | "str.join" => place == 1,
        _ if takes_function(name) => place > 0,
        "tuple" | "frozenset" | "sum" | "min" | "max" | "any" | "all" | "next" | "math.prod" => place == 0,
        _ => place == 0 && (gathers(name) || makes_iterator(name)),
    }
}

/// Whether its first argument is a function, which it calls on items of the others.
pub fn takes_function(name: &str) -> bool {
    maps(name)
        || matches!(name, "filter" | "itertools.filterfalse" | "itertools.takewhile" | "itertools.dropwhile")
}

/// Whether its result is made of what that function gives.
pub fn maps(name: &str) -> bool {
    matches!(name, "map" | "itertools.starmap" | "functools.reduce")
}

/// Whether a method only iterates over its arguments.
pub fn method_iterates(method: &str) -> bool {
    matches!(method, "join" | "extend" | "update" | "union" | "intersection" | "difference" | "isdisjoint")
        || matches!(method, "issubset" | "issuperset" | "difference_update" | "intersection_update")
}
