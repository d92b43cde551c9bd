//! The part of a rule file that one of its functions needs.

use grundy_core::Value;

use crate::formula::{mentions, needed};

/// Python that defines the `names` as `rules` do, with the imports, constants and helpers that they use. The constants
/// in `set` have those values instead. It does not need the `grundy` package.
pub fn excerpt(rules: &str, names: &str, set: &[(String, Value)]) -> String {
    let (imports, code) = imports_and_code(rules, names, set);
    let imports: String = imports.into_iter().filter(|text| !mentions(text, "grundy")).collect();
    let has_outcomes = ["WIN", "DRAW", "LOSE"].iter().any(|outcome| mentions(&code, outcome));
    let outcomes = if has_outcomes { "WIN, DRAW, LOSE = 1, 0, -1\n" } else { "" };
    format!("{imports}{outcomes}\n\n{code}\n\n").trim_start().into()
}

/// As [`excerpt`], for a program that has a module `grundy`.
pub fn excerpt_importing(rules: &str, names: &str, set: &[(String, Value)]) -> String {
    let (imports, code) = imports_and_code(rules, names, set);
    // Imports from grundy within functions are left out.
    format!("from __future__ import annotations\n\nfrom grundy import *\n{}\n\n{code}", imports.concat())
}

fn imports_and_code(rules: &str, names: &str, set: &[(String, Value)]) -> (Vec<String>, String) {
    let mut statements = top_level(rules);
    for statement in &mut statements {
        let replaced = set.iter().filter(|(name, _)| bound_names(statement).contains(&name.as_str()));
        *statement += &replaced.map(|(name, value)| format!("{name} = {value}\n")).collect::<String>();
    }
    let is_import = |text: &str| text.starts_with("import ") || text.starts_with("from ");
    let mut definitions = Vec::new();
    for statement in &statements {
        definitions.extend(bound_names(statement).into_iter().map(|name| (name, statement.as_str())));
    }
    let mut used = needed(&definitions, names);
    used.dedup();
    let imports = statements.iter().filter(|text| is_import(text) && !mentions(text, "__future__"));
    (imports.cloned().collect(), used.join("\n\n"))
}

/// The statements at the top level, each with its decorators, but for `@hook`.
fn top_level(rules: &str) -> Vec<String> {
    let mut statements: Vec<String> = Vec::new();
    let mut is_continued = false;
    for line in rules.lines() {
        let code = line.trim_start();
        if code.starts_with('@') && mentions(code, "hook")
            || code.starts_with("from grundy import") && code != line
        {
            continue;
        }
        let is_inside = line.is_empty() || line.starts_with([' ', '\t', ')', ']', '}', '#']);
        match statements.last_mut() {
            Some(last) if is_inside || is_continued || line.starts_with("else:") => *last += line,
            _ => statements.push(line.into()),
        }
        let last = statements.last_mut().expect("a statement has begun");
        last.push('\n');
        let is_in_string = ["\"\"\"", "'''"].iter().any(|quotes| last.matches(quotes).count() % 2 == 1);
        is_continued = is_in_string || line.starts_with('@') || line.ends_with('\\');
    }
    statements.iter().map(|statement| statement.trim_end().to_owned() + "\n").collect()
}

/// The names that a statement defines or may change.
fn bound_names(statement: &str) -> Vec<&str> {
    let words = |text| {
        str::split(text, |letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty())
    };
    let head = statement.lines().find(|line| !line.starts_with('@')).unwrap_or_default();
    match words(head).next() {
        Some("def") => words(head).skip(1).take(1).collect(),
        Some("import" | "from") | None => Vec::new(),
        _ if head.starts_with(['"', '\'']) || mentions(head, "__name__") => Vec::new(),
        // A loop fills tables: they are what its statements start with.
        Some("for" | "while" | "if") => {
            let starts = statement.lines().skip(1).filter(|line| !line.trim_end().ends_with(':'));
            starts.filter_map(|line| words(line).next()).collect()
        }
        _ => words(head.split(['=', '(', '[', '.', ':']).next().unwrap_or_default()).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_used_is_taken() {
        let rules = "\"\"\"A game.\n\nK is free.\n\"\"\"\nfrom math import gcd\nfrom grundy import hook\nK = 3\nOTHER = 4\n\n\
                     def moves(n):\n    return [OTHER]\n\ndef half(n):\n    return n // K\n\n@hook\ndef features(n):\n    return half(n)\n";
        let wanted = "from math import gcd\n\n\nK = 3\n\n\ndef half(n):\n    return n // K\n\n\ndef features(n):\n    return half(n)\n\n\n";
        assert_eq!(excerpt(rules, "features", &[]), wanted);
        assert_eq!(
            excerpt(rules, "features", &[("K".into(), 5.into())]),
            wanted.replace("K = 3", "K = 3\nK = 5")
        );
    }
}
