//! A whole formula as a Python module, a C++ function or a LaTeX display.

use std::sync::Arc;

use grundy_core::Value;

use super::prelude::{Purpose, complete_cpp, complete_python};
use super::print::{Printer, cpp_parameter};
use super::spelling::Language;
use super::{Expr, Formula, Function, Op, Target, Type, Variable};

/// A function's body, read as statements.
struct Body<'a> {
    parameters: &'a [Variable],
    /// Names given to the arguments of a helper that is called once, in place of the call.
    definitions: Vec<(&'a Variable, &'a Expr)>,
    result: &'a Expr,
}

impl<'a> Body<'a> {
    fn of(function: &'a Function) -> Self {
        let mut body =
            Self { parameters: &function.parameters, definitions: Vec::new(), result: &function.body };
        while let Expr::Call(Op::Apply(helper), arguments) = body.result
            && !helper.body.recurs()
        {
            let bindings = helper.parameters.iter().zip(arguments.iter());
            body.definitions.extend(bindings.filter(|(parameter, argument)| {
                parameter.expr() != **argument && helper.body.uses(parameter)
            }));
            body.result = &helper.body;
        }
        body
    }

    /// Adds the functions that this calls by name, each after those that it calls.
    fn helpers(&self, found: &mut Vec<Arc<Function>>) {
        let mut unread: Vec<_> =
            self.definitions.iter().map(|(_, value)| *value).chain([self.result]).collect();
        while let Some(expr) = unread.pop() {
            unread.extend(expr.operands().iter().rev());
            if let Expr::Call(Op::Apply(helper), _) = expr
                && !found.contains(helper)
            {
                Body::of(helper).helpers(found);
                found.push(helper.clone());
            }
        }
    }

    /// Whether one call may make several of itself. On numbers, the calls would then double at each halving, and
    /// number about as many as the input, unless their results are kept. A tree has no two calls alike.
    fn needs_cache(&self) -> bool {
        let definitions: usize = self.definitions.iter().map(|(_, value)| most_calls(value)).sum();
        self.parameters.iter().all(|parameter| parameter.kind == Type::Int)
            && definitions + most_calls(self.result) > 1
    }

    /// The [`statements`](Self::statements) in C++, with a cache if they need one.
    fn cpp_statements(&self, printer: Printer) -> String {
        let statements = self.statements(printer);
        if !self.needs_cache() {
            return statements;
        }
        let key = format!("List{{{}}}", printer.names(self.parameters));
        format!(
            "static std::map<List, Int> cache;\n\
             if (!cache.count({key})) cache[{key}] = [&]() -> Int {{\n{}}}();\n\
             return cache[{key}];\n",
            indent(&statements)
        )
    }

    fn statements(&self, printer: Printer) -> String {
        let python = printer.language == Language::Python;
        let define = |(variable, value): &(&Variable, &Expr)| match (&variable.name, printer.print(value)) {
            (name, value) if python => format!("{name} = {value}\n"),
            (_, value) => format!("{} = {value};\n", cpp_parameter(variable)),
        };
        let mut text: String = self.definitions.iter().map(define).collect();
        text += &self.branches(self.result, printer);
        // Python has too few frames for a long chain of calls.
        if python && has_tail_call(self.result) { format!("while True:\n{}", indent(&text)) } else { text }
    }

    fn branches(&self, result: &Expr, printer: Printer) -> String {
        let python = printer.language == Language::Python;
        match result {
            Expr::Call(Op::If, parts) => {
                let (test, yes) = (printer.print(&parts[0]), self.branches(&parts[1], printer));
                let first = match yes.lines().count() {
                    _ if python && matches!(parts[1], Expr::Call(Op::Recur, _)) => {
                        format!("if {test}:\n{}    continue\n", indent(&yes))
                    }
                    _ if python && has_tail_call(&parts[1]) => {
                        return format!(
                            "if {test}:\n{}else:\n{}",
                            indent(&yes),
                            indent(&self.branches(&parts[2], printer))
                        );
                    }
                    _ if python => format!("if {test}:\n{}", indent(&yes)),
                    1 => format!("if ({test}) {yes}"),
                    _ => format!("if ({test}) {{\n{}}}\n", indent(&yes)),
                };
                first + &self.branches(&parts[2], printer)
            }
            Expr::Call(Op::Recur, arguments) if python => {
                format!("{} = {}\n", printer.names(self.parameters), printer.list(arguments.iter()))
            }
            _ => format!("return {}{}\n", printer.print(result), if python { "" } else { ";" }),
        }
    }

    fn equation(&self, printer: Printer) -> Vec<String> {
        let (mut cases, mut last) = (String::new(), self.result);
        while let Expr::Call(Op::If, parts) = last {
            cases +=
                &format!(r"{} & \text{{if }} {} \\ ", printer.print(&parts[1]), printer.print(&parts[0]));
            last = &parts[2];
        }
        let mut result = printer.print(last);
        if !cases.is_empty() {
            result = format!(r"\begin{{cases}} {cases}{result} & \text{{otherwise}} \end{{cases}}");
        }
        let truth = matches!(self.result, Expr::Call(Op::Compare(_) | Op::And | Op::Or | Op::Not, _));
        let head = format!("{}({})", printer.current, printer.names(self.parameters));
        let define = |(variable, value): &(&Variable, &Expr)| {
            format!("{} &= {}", printer.print(&variable.expr()), printer.print(value))
        };
        let first = format!("{head} &{} {result}", if truth { r"\iff" } else { "=" });
        [first].into_iter().chain(self.definitions.iter().map(define)).collect()
    }
}

/// The most recursive calls that one evaluation of `expr` makes directly.
fn most_calls(expr: &Expr) -> usize {
    let within: Vec<usize> = expr.operands().iter().map(most_calls).collect();
    match expr {
        Expr::Call(Op::If, _) => within[0] + within[1].max(within[2]),
        _ => within.iter().sum::<usize>() + usize::from(matches!(expr, Expr::Call(Op::Recur, _))),
    }
}

fn has_tail_call(result: &Expr) -> bool {
    match result {
        Expr::Call(Op::If, parts) => parts[1..].iter().any(has_tail_call),
        _ => matches!(result, Expr::Call(Op::Recur, _)),
    }
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

impl Formula {
    /// Each function as `write` has it: the helpers in order of need, then the formula itself under `name`.
    fn functions<T>(&self, language: Language, name: &str, write: impl Fn(&Body, Printer) -> T) -> Vec<T> {
        let (main, mut helpers) = (Body::of(&self.function), Vec::new());
        main.helpers(&mut helpers);
        let printer = Printer { language, helpers: &helpers, current: name };
        let helper = |helper| {
            write(&Body::of(helper as &Arc<_>), Printer { current: &printer.helper_name(helper), ..printer })
        };
        helpers.iter().map(helper).chain([write(&main, printer)]).collect()
    }

    /// Python that defines `claim`, with its imports. It runs without the rules, unless it calls their `features`.
    pub fn python(&self) -> String {
        complete_python(&self.python_functions(), &self.taken, Purpose::Reading)
    }

    pub(crate) fn python_functions(&self) -> String {
        let functions = self.functions(Language::Python, "claim", |body, printer| {
            let (mut parameters, mut opening) = (body.parameters, String::new());
            if printer.current == "claim" {
                parameters = self.parameters();
                opening = self.python_opening(&printer.names(parameters));
            }
            let statements = indent(&(opening + &body.statements(printer)));
            let cache = if body.needs_cache() { "@cache\n" } else { "" };
            format!(
                "{cache}def {}({}):\n{}",
                printer.current,
                printer.names(parameters),
                statements.trim_end()
            )
        });
        functions.join("\n\n\n")
    }

    /// The statements that fetch the features, and sort the sets.
    fn python_opening(&self, arguments: &str) -> String {
        let variables = &self.function.parameters[self.parameters().len()..];
        let fetch = |(key, variable): (&String, &Variable)| {
            format!("{} = int(features({arguments})[{}])\n", variable.name, Value::from(&**key))
        };
        let sets = self.parameters().iter().zip(&self.sets).filter(|(_, is_set)| **is_set);
        let sorting = sets.map(|(set, _)| format!("{0} = sorted({0})\n", set.name));
        self.features.iter().zip(variables).map(fetch).chain(sorting).collect()
    }

    /// C++17 that defines `claim`, with its headers. It computes in `__int128`, which GCC and Clang have, and
    /// reads strings as UTF-8. Any [`features`](Self::features) are further parameters.
    pub fn cpp(&self) -> String {
        complete_cpp(&self.cpp_functions("long long"), Purpose::Reading)
    }

    /// The functions, of which `claim` gives a value as a `number`.
    pub(crate) fn cpp_functions(&self, number: &str) -> String {
        let functions = self.functions(Language::Cpp, "claim", |body, printer| {
            let mut statements = body.cpp_statements(printer);
            if printer.current != "claim" {
                let parameters: Vec<_> = body.parameters.iter().map(cpp_parameter).collect();
                return format!(
                    "Int {}({}) {{\n{}}}",
                    printer.current,
                    parameters.join(", "),
                    indent(&statements)
                );
            }
            let (parameters, conversions): (Vec<_>, String) = body.parameters.iter().map(cpp_input).unzip();
            statements.insert_str(0, &conversions);
            let (comment, result) = match self.target {
                Target::Winner => ("Whether the first player wins.", "bool"),
                Target::Outcome => ("The first player's Outcome.", "int"),
                Target::Grundy => ("The Grundy value.", number),
                Target::Score => ("The first player's lead.", number),
            };
            format!("// {comment}\n{result} claim({}) {{\n{}}}", parameters.join(", "), indent(&statements))
        });
        functions.join("\n\n")
    }

    /// LaTeX for math mode, without delimiters. It needs `amsmath`.
    pub fn latex(&self) -> String {
        let name = match self.target {
            Target::Winner => r"\operatorname{wins}",
            Target::Outcome => r"\operatorname{outcome}",
            Target::Grundy => r"\mathcal{G}",
            Target::Score => r"\operatorname{score}",
        };
        let functions = self.functions(Language::Latex, name, |body, printer| body.equation(printer));
        match &functions.into_iter().rev().flatten().collect::<Vec<_>>()[..] {
            [only] => only.replacen('&', "", 1),
            lines => format!("\\begin{{aligned}}\n{}\n\\end{{aligned}}", lines.join(" \\\\\n")),
        }
    }
}

/// A parameter as a contest solution holds it, and the statement that widens it.
fn cpp_input(variable: &Variable) -> (String, String) {
    let (kind, widen) = match variable.kind {
        Type::Int | Type::Tree => return (cpp_parameter(variable), String::new()),
        Type::List => ("std::vector<long long>", "list_of"),
        Type::Text => ("std::string", "letters_of"),
        Type::Records(_) | Type::Grid => ("std::vector<std::vector<long long>>", "rows_of"),
        Type::Lines => ("std::vector<std::string>", "lines_of"),
    };
    let name = &variable.name;
    (format!("const {kind}& {name}_in"), format!("{} = {widen}({name}_in);\n", cpp_parameter(variable)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::{Relation, variable_named};

    /// Stern's diatomic sequence, or with `one_call` the number of ones in binary.
    fn halving(one_call: bool) -> Formula {
        let n = variable_named(&["n".into()], 0, Type::Int);
        let [down, up] = [0, 1].map(|more| Op::Recur.of([(n.expr() + more) / 2]));
        let odd = down.clone() + if one_call { 1.into() } else { up };
        let step = (n.expr() % 2).compare(Relation::Eq, 0).choose(down, odd);
        let body = n.expr().compare(Relation::Le, 1).choose(n.expr(), step);
        Formula::new(Target::Grundy, Function { parameters: vec![n], body })
    }

    #[test]
    fn only_a_formula_that_calls_itself_twice_keeps_its_results() {
        let (once, twice) = (halving(true), halving(false));
        assert!(!once.python().contains("cache") && !once.cpp().contains("cache"));
        assert!(twice.python().starts_with("from functools import cache\n\n\n@cache\ndef claim(n):"));
        // At binary 10101..., it is a Fibonacci number, and a plain recursion makes as many calls.
        assert_eq!(twice.evaluate(&Value::Int(((1 << 60) - 1) / 3)), Some(1_548_008_755_920));
        assert!(twice.cpp().contains("return cache[List{n}];"));
    }
}
