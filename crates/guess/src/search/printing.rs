//! Holds the printed form of every operation, run by its own compiler, against the evaluator.

use std::fmt::Write as _;
use std::path::PathBuf;
use std::process::Command;

use fastrand::Rng;
use grundy_core::{Limits, Outcome, Value};
use strum::IntoEnumIterator;

use super::problem::{Problem, Row};
use super::steps::{Sort, Steps};
use crate::formula::{
    Binary, Data, Expr, Fold, Formula, Graph, Op, Relation, Target, Type, Unary, Variable, View, letter,
};

/// A formula, and inputs with its values on them.
type Trial = (Formula, Vec<(Vec<Data>, i64)>);

fn random(kind: Type, rng: &mut Rng) -> Data {
    let count = rng.usize(0..6);
    match kind {
        Type::Int => {
            Data::Int([rng.i64(-5..9), rng.i64(0..99), rng.i64(0..1_000_000_000_000_000_000)][count % 3])
        }
        Type::List => (1..=count as i64).map(|most| rng.i64(0..most)).collect(),
        Type::Text => {
            let letters =
                if count < 4 { &['0', '1'][..] } else { &['0', '1', '\'', '\u{1}', 'é', '●', '🂡'] };
            (0..count).map(|_| letters[rng.usize(..letters.len())] as i64).collect()
        }
        Type::Records(_) => (1..=count as i64).map(|i| Data::from_iter([rng.i64(0..i), i])).collect(),
        Type::Grid | Type::Lines => (0..count).map(|_| random(kind.item(), rng)).collect(),
        Type::Tree => (0..count / 3 + count / 5).map(|_| random(kind, rng)).collect(),
    }
}

fn problem(kinds: [Type; 3]) -> Problem {
    let variables: Vec<_> = ["a", "b", "k"]
        .into_iter()
        .zip(kinds)
        .map(|(name, kind)| Variable { name: name.into(), kind })
        .collect();
    let mut rng = Rng::with_seed(5);
    let rows = (0..30).map(|_| Row { arguments: kinds.map(|kind| random(kind, &mut rng)).into(), value: 0 });
    Problem::new(variables, Target::Score, rows.collect(), Limits::default())
}

/// A number that depends on all of `expr`, and on its order.
fn digest(expr: Expr, sort: Sort, steps: &Steps) -> Expr {
    let next = |view, kind| digest(expr.clone().view(view), Sort::Of(kind), steps);
    match sort {
        Sort::Truth => expr.indicator(),
        Sort::Flags => next(View::Places, Type::List),
        Sort::Of(Type::Int) => expr,
        Sort::Of(Type::List) => expr.view(View::PrefixSums).fold(Fold::Sum),
        Sort::Of(Type::Text) => next(View::Runs, Type::List),
        Sort::Of(Type::Lines) => next(View::Flatten, Type::Text),
        Sort::Of(Type::Records(_) | Type::Grid) => next(View::Flatten, Type::List),
        Sort::Of(Type::Tree) => {
            let size = steps.after(sort).swap_remove(3);
            expr.then(&size.op, &size.rest)
        }
    }
}

fn arithmetic(problem: &Problem) -> Vec<(Target, Expr)> {
    let [a, b, k] = <[Expr; 3]>::try_from(problem.exprs()).unwrap();
    let small = |expr: &Expr| expr.clone().binary(Binary::Mod, 1000);
    let mut numbers: Vec<_> =
        Unary::iter().map(|op| if op.factorises() { small(&a) } else { a.clone() }.unary(op)).collect();
    numbers.extend(
        [View::Digits, View::Bits, View::Factors].map(|op| small(&a).view(op).fold(Fold::AlternatingSum)),
    );
    // Each operator on either side of every other, for the brackets.
    for outer in Binary::ALL {
        let inner = Binary::ALL.into_iter().flat_map(|inner| {
            let part = small(&a).binary(inner, small(&b));
            [part.clone().binary(outer, small(&k)), small(&k).binary(outer, part)].map(|whole| small(&whole))
        });
        numbers.extend([
            a.clone().binary(outer, b.clone()),
            inner.reduce(|sum, next| sum.binary(Binary::Add, next)).unwrap(),
        ]);
    }
    let odd = a.clone().binary(Binary::Mod, 2).compare(Relation::Eq, 1);
    let halved = Op::Recur.of([a.clone().binary(Binary::Div, 2), k.clone(), b.clone()]);
    let ended = a.clone().compare(Relation::Le, 0);
    numbers.push(ended.clone().choose(b.clone(), odd.clone().choose(halved.clone(), k.clone())));
    let thirded = Op::Recur.of([a.clone().binary(Binary::Div, 3), b.clone(), k.clone()]);
    numbers.push(ended.clone().choose(small(&b), halved.clone().binary(Binary::Xor, thirded + 1)));
    numbers.push(ended.choose(0.into(), halved.binary(Binary::Add, 1)));
    let lesser = a.clone().binary(Binary::Min, b.clone());
    let parameters = problem.fresh(&[("lo", Type::Int)]);
    let body = parameters[0].expr().binary(Binary::Xor, parameters[0].expr().binary(Binary::Div, 2));
    numbers.push(crate::formula::Function { parameters, body }.call(&[lesser]));
    numbers.push(a.clone().binary(Binary::Mod, 3).look_up([4, -1, 0].map(Expr::Int).into()));
    let relations = [Relation::Eq, Relation::Ne, Relation::Lt, Relation::Le, Relation::Gt, Relation::Ge];
    let mut truths: Vec<_> = relations
        .map(|r| a.clone().binary(Binary::BitAnd, 3).compare(r, b.clone().binary(Binary::Mod, 4)))
        .into();
    let listed = b.clone().binary(Binary::Mod, 5).among(&[1, 2]).negated();
    truths.push(
        Op::And.of([Op::Or.of([odd.clone(), listed.clone()]), odd.clone().compare(Relation::Ne, listed)]),
    );
    let outcome = odd.choose(Expr::Outcome(Outcome::Draw), Expr::Outcome(Outcome::Lose));
    let numbers = numbers.into_iter().map(|expr| (Target::Score, expr));
    numbers
        .chain(truths.into_iter().map(|expr| (Target::Winner, expr)))
        .chain([(Target::Outcome, outcome)])
        .collect()
}

/// The operations on the first variable that only idioms use, and what each gives.
fn rarer(problem: &Problem) -> Vec<(Expr, Sort)> {
    let [a, b, k] = <[Expr; 3]>::try_from(problem.exprs()).unwrap();
    let view = |op: View, rest: &[Expr]| (a.clone().then(&Op::View(op), rest), Sort::Of(op.gives()));
    let small = || k.clone() % 3;
    let number = Sort::Of(Type::Int);
    match problem.variables[0].kind {
        Type::Int => {
            vec![(a.clone().binary(Binary::Beatty, small() + 1), number), (Expr::Int(0) - (a - b), number)]
        }
        Type::List => {
            let mut all =
                Vec::from([View::Singles, View::Unpaired, View::Arms, View::Legs].map(|op| view(op, &[])));
            all.extend([view(View::Concat, std::slice::from_ref(&b)), view(View::Windows, &[small() + 1])]);
            all.push((a.clone().fold(Fold::SecondMax), number));
            all
        }
        Type::Text => vec![view(View::DigitsIn, &[])],
        Type::Grid => {
            let marks = view(View::Marks, &[0.into()]);
            // The open cells of a grid make graphs with cycles and with several components.
            let board = marks.0.clone().view(View::Adjacent);
            let mut all = vec![
                view(View::Colour, &[k.clone() % 2]),
                view(View::Spots, &[]),
                view(View::Adjacent, &[]),
                marks,
            ];
            all.push((board.clone().graph(Graph::Matching, &[]), number));
            all.push((board.graph(Graph::Components, &[]), Sort::Of(Type::List)));
            all
        }
        Type::Records(_) => {
            let graph = |op: Graph, vertices: &[Expr]| {
                (a.clone().graph(op, vertices), if op.gives_list() { Sort::Of(Type::List) } else { number })
            };
            let mut all =
                Vec::from([Graph::Degrees, Graph::Diameter, Graph::ForestMatching].map(|op| graph(op, &[])));
            all.extend([graph(Graph::Depths, &[small()]), graph(Graph::Distance, &[small(), 3.into()])]);
            all
        }
        Type::Lines | Type::Tree => Vec::new(),
    }
}

fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for kind in [Type::Int, Type::List, Type::Text, Type::Records(2), Type::Grid, Type::Lines, Type::Tree] {
        let problem = problem([kind, kind, Type::Int]);
        let (steps, source) = (Steps::new(&problem), problem.variables[0].expr());
        let mut bodies = if kind == Type::Int { arithmetic(&problem) } else { Vec::new() };
        let mut unfinished = if kind == Type::Int { Vec::new() } else { vec![(source, Sort::Of(kind))] };
        let mut seen = Vec::new();
        while let Some((list, sort)) = unfinished.pop() {
            for step in steps.after(sort) {
                let expr = list.clone().then(&step.op, &step.rest);
                if !seen.contains(&(step.op.clone(), step.gives)) {
                    seen.push((step.op, step.gives));
                    unfinished.extend((step.gives == Sort::Flags).then(|| (expr.clone(), step.gives)));
                    bodies.push((Target::Score, digest(expr, step.gives, &steps)));
                }
            }
        }
        bodies.extend(
            rarer(&problem).into_iter().map(|(expr, sort)| (Target::Score, digest(expr, sort, &steps))),
        );
        for (target, body) in bodies {
            let valued = |row: &Row| Some((row.arguments.clone(), problem.evaluate(&body, row)?));
            let values: Vec<_> = problem.rows.iter().filter_map(valued).collect();
            assert!(!values.is_empty(), "{body} has no value anywhere");
            trials.push((Formula::new(target, problem.function(body)), values));
        }
    }
    trials
}

/// Writes `text` to a file in a new folder, and gives the file's path.
fn scratch(name: &str, text: &str) -> PathBuf {
    let folder = std::env::temp_dir().join(format!("grundy-{}-{name}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name)
}

fn run(command: &mut Command) {
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}\n{printed}");
}

#[test]
#[ignore = "needs python3"]
fn python_agrees_with_the_evaluator() {
    let mut script =
        "import sys, types\nsys.modules['grundy'] = types.SimpleNamespace(WIN=1, DRAW=0, LOSE=-1)\n"
            .to_string();
    // Each formula runs alone, and in a file that has taken every name that it could want.
    let crowded = |(formula, values): Trial| {
        let words = [
            include_str!("../formula/prelude.py"),
            include_str!("../formula/stand_ins.py"),
            &formula.python(),
        ]
        .concat();
        let names = words.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(String::from);
        (
            formula.avoiding(names.filter(|name| name != "claim").collect::<std::collections::BTreeSet<_>>()),
            values,
        )
    };
    for (formula, values) in trials().into_iter().chain(trials().into_iter().map(crowded)) {
        let kind = if formula.target == Target::Winner { "bool" } else { "int" };
        let (code, taken) = (Value::from(&*formula.python()), formula.taken.join(" "));
        writeln!(script, "code, taken = {code}, '{taken}'.split()\nnames = dict.fromkeys(taken)").unwrap();
        script += "exec(code, names)\nassert not any(names[name] for name in taken), code\n";
        for (arguments, value) in values {
            let input = Value::tuple(
                formula.function.parameters.iter().zip(&arguments).map(|(v, data)| v.kind.write(data)),
            );
            assert_eq!(formula.evaluate(&input), Some(value));
            writeln!(script, "got = names['claim']{input}\nassert (got, type(got)) == ({value}, {kind}), (code, {input}, got)").unwrap();
        }
    }
    let path = scratch("formulas.py", &script);
    run(Command::new("python3").arg(&path));
    std::fs::remove_dir_all(path.parent().unwrap()).unwrap();
}

fn cpp_literal(kind: Type, data: &Data) -> String {
    let items = || data.items().map(|item| cpp_literal(kind.item(), &item)).collect::<Vec<_>>().join(", ");
    match kind {
        Type::Int => kind.write(data).to_string(),
        Type::Text => {
            let text: String = data.list().unwrap().iter().map(|&code| letter(code)).collect();
            format!("std::string(\"{text}\")")
        }
        Type::List => format!("std::vector<long long>{{{}}}", items()),
        Type::Tree => format!("Tree{{std::vector<Tree>{{{}}}}}", items()),
        _ => format!("{{{}}}", items()),
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp_agrees_with_the_evaluator() {
    let (mut headers, mut spaces, mut calls) = (String::new(), String::new(), String::new());
    for (i, (formula, values)) in trials().into_iter().enumerate() {
        let text = formula.cpp();
        let (includes, code) = text.split_once("\n\n").unwrap();
        headers = includes.into();
        let check = |(arguments, value): &(Vec<Data>, i64)| {
            let arguments: Vec<_> = formula
                .function
                .parameters
                .iter()
                .zip(arguments)
                .map(|(v, data)| cpp_literal(v.kind, data))
                .collect();
            format!("    assert(claim({}) == {value});\n", arguments.join(", "))
        };
        let checks: String = values.iter().take(10).map(check).collect();
        writeln!(spaces, "namespace n{i} {{\nusing namespace std;\n{code}void check() {{\n{checks}}}\n}}")
            .unwrap();
        writeln!(calls, "    n{i}::check();").unwrap();
    }
    let path = scratch(
        "formulas.cpp",
        &format!("#include <cassert>\n{headers}\n{spaces}int main() {{\n{calls}}}\n"),
    );
    let program = path.with_extension("exe");
    run(Command::new("g++").args(["-std=c++17", "-Wall", "-Werror", "-o"]).args([&program, &path]));
    run(&mut Command::new(program));
    std::fs::remove_dir_all(path.parent().unwrap()).unwrap();
}

#[test]
#[ignore = "needs pdflatex"]
fn latex_compiles() {
    let displays: String =
        trials().iter().map(|(formula, _)| format!("\\[ {} \\]\n", formula.latex())).collect();
    let document = format!(
        "\\documentclass{{article}}\\usepackage{{amsmath}}\\begin{{document}}\n{displays}\\end{{document}}\n"
    );
    let path = scratch("formulas.tex", &document);
    let folder = path.parent().unwrap();
    run(Command::new("pdflatex")
        .args(["-halt-on-error", "-interaction=nonstopmode"])
        .arg(&path)
        .current_dir(folder));
    std::fs::remove_dir_all(folder).unwrap();
}
