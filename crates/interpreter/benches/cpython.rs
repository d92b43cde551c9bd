//! Times the interpreter and `python3` on `workloads.py`, the best of three runs each.

use std::process::Command;

use grundy_core::clock;
use grundy_interpreter::{Source, Vm};

const WORKLOADS: &str = include_str!("workloads.py");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut vm = Vm::load(&Source::new("workloads.py", WORKLOADS), &[], Default::default())?;
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let program = vm.program().clone();
    println!("{:<14} {:>9} {:>9} {:>6}", "workload", "ours", "CPython", "ratio");
    for name in program
        .functions
        .iter()
        .filter(|function| function.parameters.is_empty())
        .map(|function| &function.name)
    {
        let Some(workload) = vm.global_named(name).filter(|_| name.contains(&wanted)) else { continue };
        let (mut ours, mut checksum) = (f64::INFINITY, String::new());
        for _ in 0..3 {
            let began = clock::now();
            let answer = vm.call(&workload, &[], &[])?;
            ours = ours.min(clock::since(began).as_secs_f64());
            checksum = vm.repr(&answer)?;
        }
        let timing = format!(
            "import timeit\nassert {name}() == {checksum}\nprint(min(timeit.repeat({name}, number=1, repeat=3)))"
        );
        let printed = Command::new("python3").args(["-c", &format!("{WORKLOADS}\n{timing}")]).output()?;
        assert!(printed.status.success(), "{}", String::from_utf8_lossy(&printed.stderr));
        let theirs: f64 = String::from_utf8(printed.stdout)?.trim().parse()?;
        println!("{name:<14} {:>6.1} ms {:>6.1} ms {:>6.1}", ours * 1e3, theirs * 1e3, theirs / ours);
    }
    Ok(())
}
