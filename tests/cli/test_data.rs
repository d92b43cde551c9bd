//! `grundy tests`.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;

use crate::{Desk, NIM, ONE_OR_THREE, Ran};

/// The numbers of each input in a folder, with its answer, by name.
fn tests_in(desk: &Desk, folder: &str) -> BTreeMap<String, (Vec<i64>, String)> {
    let names = fs::read_dir(desk.0.join(folder))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let test = |name: String| {
        let name = name.strip_suffix(".in")?;
        let [input, answer] =
            ["in", "ans"].map(|extension| desk.read(&format!("{folder}/{name}.{extension}")));
        Some((name.into(), (input.split_whitespace().map(|word| word.parse().unwrap()).collect(), answer)))
    };
    names.filter_map(test).collect()
}

#[test]
fn tests_are_right_valid_balanced_and_repeatable() {
    let desk = Desk::with(&format!("{NIM}@hook\ndef valid(piles):\n    return len(piles) % 2 == 1\n"));
    let make = |flags: &str| desk.run(&format!("tests rules.py 1..10**18 piles.len=3..500 {flags}")).ok();
    assert!(make("-o a").contains("The answers are the claim's"));
    let tests = tests_in(&desk, "a");
    let mut large_losses = 0;
    for (numbers, answer) in tests.values() {
        let piles = &numbers[1..];
        assert!(piles.len() % 2 == 1 && piles.iter().all(|pile| (1..=10i64.pow(18)).contains(pile)));
        let loses = piles.iter().fold(0, |sum, pile| sum ^ pile) == 0;
        assert_eq!(answer, if loses { "Second\n" } else { "First\n" });
        large_losses += usize::from(loses && piles.iter().any(|&pile| pile > 1 << 40));
    }
    assert!(tests.len() == 20 && large_losses >= 4, "{large_losses}");
    assert!(tests.values().any(|(numbers, _)| numbers[1..] == [10i64.pow(18); 499]));
    make("-o b --threads 1");
    make("-o c --seed 1");
    assert!(tests == tests_in(&desk, "b") && tests != tests_in(&desk, "c"));
}

#[test]
fn without_a_claim_the_search_answers() {
    let desk = Desk::with(&format!("{ONE_OR_THREE}def cases(size):\n    return range(size)\n"));
    let report = desk.run("tests rules.py --size 7 -o data").ok();
    assert!(report.contains("the search's") && report.contains("No more valid inputs"), "{report}");
    assert_eq!(tests_in(&desk, "data").len(), 7);
    desk.run("tests rules.py n=1..500 --many count --batch 4 --count 3 -o data").ok();
    let tests = tests_in(&desk, "data");
    assert!(
        tests.len() == 3
            && tests.values().all(|(numbers, answer)| numbers[0] == 4 && answer.lines().count() == 4)
    );
}

#[test]
fn a_false_claim_gives_no_data() {
    for (claim, ranges) in [
        ("n % 3 > 0", "n=1..10**18"),
        ("n % 3 > 0", "n=10**17..10**18"),
        ("n % 2 and n < 99999 or False", "n=1..99999"),
    ] {
        let desk = Desk::with(&format!("{ONE_OR_THREE}def claim(n):\n    return bool({claim})\n"));
        desk.run(&format!("tests rules.py {ranges} -o data")).fails(2, &["the claim fails at"]);
        assert!(!desk.0.join("data").exists());
    }
}

#[test]
fn wrong_solutions_are_hunted_down() {
    let desk = Desk::with(&format!("{ONE_OR_THREE}def claim(n):\n    return n % 2\n"));
    let solution = |wins: &str| format!("sh -c 'read n; [ $(({wins})) = 1 ] && echo First || echo Second'");
    let (rare, right) = (solution("n % 2 || n == 38"), solution("n % 2"));
    let line = "tests rules.py n=1..10**9 --count 6 -o data --time-limit 600 --json";
    let report = desk.run_with(line, &["--kill", &rare, "--kill", &right]).json(1);
    assert_eq!(report["survivors"], json!([right]));
    let (tests, listed) = (tests_in(&desk, "data"), report["tests"].as_array().unwrap());
    let killer = listed.iter().find(|test| test["kills"] == json!([rare])).unwrap();
    assert_eq!((tests.len(), &tests[killer["name"].as_str().unwrap()].0), (6, &vec![38]));
}

#[test]
fn only_its_own_files_are_replaced() {
    let desk = Desk::with(ONE_OR_THREE);
    let make = |count: u32| desk.run(&format!("tests rules.py n=1..99 --count {count} -o ."));
    desk.write("01-extreme.in", "mine");
    make(9).fails(2, &["01-extreme.in is in the way"]);
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
    fs::rename(desk.0.join("01-extreme.in"), desk.0.join("mine.txt")).unwrap();
    make(9).ok();
    make(3).ok();
    assert_eq!((tests_in(&desk, ".").len(), &*desk.read("mine.txt")), (3, "mine"));
    desk.write("01-extreme.ans", "edited");
    make(3).fails(2, &["01-extreme.ans is in the way"]);
}

#[test]
fn a_package_keeps_the_setters_statement() {
    let desk = Desk::with(NIM);
    let make = |folder: &str| desk.run(&format!("tests rules.py 1..99 piles.len=1..9 --kattis -o {folder}"));
    make("my-nim").fails(2, &["cannot be called `my-nim`"]);
    make("nim").ok();
    desk.write("nim/problem_statement/problem.en.tex", "mine");
    make("nim").ok();
    assert_eq!(desk.read("nim/problem_statement/problem.en.tex"), "mine");
    assert_eq!([tests_in(&desk, "nim/data/sample").len(), tests_in(&desk, "nim/data/secret").len()], [2, 18]);
}

/// What problemtools says of a `package` that it passes, but for the statement.
fn verified(desk: &Desk, package: &str) -> String {
    fs::create_dir(desk.0.join("problemtools")).unwrap();
    desk.write(
        "problemtools/languages.yaml",
        "python3:\n  compile: python3 -m py_compile {files}\n  run: python3 {mainfile}\n",
    );
    let mut verify = desk.command("verifyproblem");
    verify
        .env("XDG_CONFIG_HOME", &desk.0)
        .arg(package)
        .args("-p config data validators submissions".split(' '));
    Ran::of(verify.spawn().unwrap()).ok()
}

#[test]
#[ignore = "needs problemtools"]
fn a_package_passes_the_formats_own_checker() {
    let desk =
        Desk::with(&format!("{NIM}LEAST = 1\n@hook\ndef valid(piles):\n    return sum(piles) > LEAST\n"));
    desk.run(
        "tests rules.py 1..10**18 piles.len=1..999 --set LEAST=3 --many count --count 6 --kattis -o nim",
    )
    .ok();
    let report = verified(&desk, "nim");
    assert!(
        report.contains("0 errors") && report.contains("AC") && !report.contains("No validator rejects"),
        "{report}"
    );

    let validate = |input: &str| {
        desk.write("input", input);
        let mut validator = desk.command("python3");
        validator
            .arg("nim/input_validators/validate.py")
            .stdin(fs::File::open(desk.0.join("input")).unwrap());
        Ran::of(validator.spawn().unwrap()).status == Some(42)
    };
    let inputs = ["1\n2\n2 2\n", "1\n2\n1 2\n", "1\n2\n0 9\n", "1\n2\n2 2 2\n", "0\n"];
    assert_eq!(inputs.map(validate), [true, false, false, false, false]);
}

/// Rule files with `judge_accepts`, each after its ranges, with a right solution and a wrong one.
const CHECKED: &str = include_str!("checked_problems.txt");

#[test]
#[ignore = "needs problemtools"]
fn an_output_validator_takes_any_right_answer_and_no_other() {
    for problem in CHECKED.split("==== ").skip(1) {
        let (flags, programs) = problem.split_once('\n').unwrap();
        let [rules, right, wrong] = programs.split("----\n").collect::<Vec<_>>()[..] else {
            panic!("{flags}")
        };
        let desk = Desk::with(rules);
        desk.run(&format!("tests rules.py {flags} --count 6 --kattis -o any")).ok();
        for (folder, program) in [("accepted", right), ("wrong_answer", wrong)] {
            fs::create_dir_all(desk.0.join("any/submissions").join(folder)).unwrap();
            desk.write(
                &format!("any/submissions/{folder}/own.py"),
                format!("#!/usr/bin/env python3\n{program}"),
            );
        }
        let report = verified(&desk, "any");
        assert!(report.contains("0 errors") && report.contains("WA"), "{flags}\n{report}");
    }
}

#[test]
fn tests_beyond_the_output_validator_are_refused() {
    let hooks = "from grundy import hook, wins\n@hook\ndef judge_output(n):\n    return int(wins(n))\n\
                 @hook\ndef judge_accepts(output, n):\n    return int(output) == wins(n)\n";
    let make = |rules: &str, range: &str| {
        let desk = Desk::with(rules);
        let ran = desk.run(&format!("tests rules.py n={range} --count 2 --seconds 600 --kattis -o any"));
        assert_eq!(desk.0.join("any/output_validators/accepts/main.py").exists(), ran.status == Some(0));
        ran
    };
    let all = format!("{hooks}def moves(n):\n    return range(n)\n");
    make(&all, "1..50").ok();
    make(&all, "4000..4001").fails(2, &["would search over"]);
    make(&format!("{all}def claim(n):\n    return n\n"), "1..10**9").ok();
    make(&all.replace("== wins", "!= wins"), "1..50").fails(2, &["rejects what `judge_output` gives"]);
    make(&format!("{hooks}def moves(n):\n    return [n % 3 + 1]\n"), "1..50").fails(2, &["positions repeat"]);
}
