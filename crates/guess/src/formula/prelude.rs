//! The definitions that a printed formula needs, taken from a file of them in each language.

const PYTHON: &str = include_str!("prelude.py");
const CPP: &str = include_str!("prelude.hpp");

/// Words that mean something to Python, to C++ or to the printers, besides the preludes' own.
const KEYWORDS: &str = "abs all any bin enumerate int len list map max min set sorted str sum zip claim value input \
    auto bitand bitor bool case catch char compl const default delete do double enum explicit export extern false \
    float friend goto inline long mutable namespace new operator private protected public register short signed \
    sizeof static std struct switch template this throw true typedef union unsigned using virtual void volatile";

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

fn mentions(text: &str, name: &str) -> bool {
    words(text).any(|word| word == name)
}

/// Each module, with the names that come from it.
fn python_imports() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = PYTHON.lines().chain(["from grundy import DRAW, LOSE, WIN"]);
    lines.filter_map(|line| line.strip_prefix("from ")?.split_once(" import "))
}

fn python_definitions() -> Vec<(&'static str, &'static str)> {
    let named = |text: &'static str| Some((words(text.strip_prefix("def ")?).next()?, text.trim_end()));
    PYTHON.split("\n\n\n").filter_map(named).collect()
}

fn cpp_definitions() -> Vec<(&'static str, &'static str)> {
    let named = |text: &'static str| {
        let head = &text[..text.find(['(', '=', ':', '{'])?];
        Some((words(head).last()?, text.trim_end()))
    };
    CPP.split("\n\n").skip(2).filter_map(named).collect()
}

/// Those of the `definitions` that `code` names, directly or through another, in their own order.
fn needed(definitions: &[(&str, &'static str)], code: &str) -> Vec<&'static str> {
    let mut taken = vec![false; definitions.len()];
    let mut unread = vec![code];
    while let Some(text) = unread.pop() {
        for (&(name, definition), taken) in definitions.iter().zip(&mut taken) {
            if !*taken && mentions(text, name) {
                *taken = true;
                unread.push(definition);
            }
        }
    }
    definitions.iter().zip(taken).filter(|(_, taken)| *taken).map(|((_, text), _)| *text).collect()
}

/// `code` with the imports and definitions that make it run.
pub fn complete_python(code: &str) -> String {
    let code = [needed(&python_definitions(), code), vec![code]].concat().join("\n\n\n");
    let import = |(module, names)| {
        let names: Vec<_> = words(names).filter(|name| mentions(&code, name)).collect();
        (!names.is_empty()).then(|| format!("from {module} import {}\n", names.join(", ")))
    };
    let imports: String = python_imports().filter_map(import).collect();
    format!("{imports}{}{code}\n", if imports.is_empty() { "" } else { "\n\n" })
}

/// `code` with the headers and definitions that make it compile.
pub fn complete_cpp(code: &str) -> String {
    let headers = CPP.split("\n\n").nth(1).unwrap_or_default();
    [vec![headers], needed(&cpp_definitions(), code), vec![code]].concat().join("\n\n") + "\n"
}

/// Whether a variable of this name would hide something that a formula may need.
pub fn is_reserved(name: &str) -> bool {
    mentions(KEYWORDS, name)
        || name.strip_prefix("value").is_some_and(|number| number.parse::<u32>().is_ok())
        || python_imports().any(|(_, names)| mentions(names, name))
        || [python_definitions(), cpp_definitions()].concat().iter().any(|(defined, _)| *defined == name)
}
