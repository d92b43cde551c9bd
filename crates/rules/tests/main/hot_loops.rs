//! Long loops outside the moves leave the same objects behind, whether or not they are compiled.

use std::cell::Cell;

use grundy_core::{Limits, Value};
use grundy_interpreter::{Accelerator, Source, Vm};

thread_local!(static TAKEN: Cell<usize> = const { Cell::new(0) });

/// The text of the global `answer`, or of the error.
fn answer(text: &str, accelerator: Option<Accelerator>) -> String {
    let set = if text.contains("SET") { vec![("SET".to_owned(), Value::Int(5))] } else { Vec::new() };
    let source = Source::new("tables.py", format!("N = 150_000\n{text}"));
    match Vm::load_with(&source, &set, Limits::default(), accelerator) {
        Ok(mut vm) => vm.repr(&vm.global_named("answer").unwrap()).unwrap(),
        Err(error) => error.in_source(&source).to_string(),
    }
}

#[test]
fn each_program_ends_as_when_it_is_interpreted() {
    let counting: Accelerator = |vm, hot| {
        let is_taken = grundy_jit::accelerator(true)(vm, hot);
        TAKEN.set(TAKEN.get() + usize::from(is_taken));
        is_taken
    };
    for program in include_str!("hot_loops.txt").split("\n\n").skip(1) {
        TAKEN.set(0);
        assert_eq!(answer(program, Some(counting)), answer(program, None), "{program}");
        assert_eq!(TAKEN.get() > 0, !program.starts_with("# Interpreted"), "{program}");
    }
}

#[test]
fn random_steps_leave_the_same_lists_packed_or_not() {
    let steps: Vec<&str> = include_str!("packed_lists.txt").split("\n\n").skip(1).collect();
    let first = "N = 140_000\na, row, total = list(range(20_000)), [], 0\nt = [[] for _ in range(N)]\nu = [[1]] * 10\n";
    // Rows that are one list show it when one is changed.
    let last = "for i in range(0, 2000, 3):\n    t[i].append(i)\nanswer = a, t, u, row, total";
    let (mut lists, mut tables) = (0, 0);
    for seed in 0..16 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let chosen: String = (0..8).map(|_| format!("{}\n", steps[rng.usize(..steps.len())])).collect();
        let chosen: String = chosen.chars().map(|c| if c == '@' { rng.digit(4) } else { c }).collect();
        let text = format!("{first}{chosen}{last}");
        let plain =
            text.replace("] * 20_000", "] * 200 * 100").replace("list(range(20_000))", "[*range(20_000)]");
        let [plain, packed] =
            [(plain, None), (text.clone(), Some(grundy_jit::accelerator(true)))].map(|(text, run)| {
                Vm::load_with(&Source::new("tables.py", text), &[], Limits::default(), run).unwrap()
            });
        let is_packed = |vm: &Vm, name| usize::from(vm.global_named(name).unwrap().packed().is_some());
        assert_eq!(is_packed(&plain, "a") + is_packed(&plain, "t"), 0);
        lists += is_packed(&packed, "a");
        tables += is_packed(&packed, "t");
        let [plain, packed] =
            [plain, packed].map(|mut vm| vm.repr(&vm.global_named("answer").unwrap()).unwrap());
        assert!(plain == packed, "{text}");
    }
    assert!(lists >= 4 && tables >= 4, "only {lists} lists and {tables} tables ended packed");
}
