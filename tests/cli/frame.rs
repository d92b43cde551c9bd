//! What all commands share: help, suggestions, colour and pipes.

use std::io::Read;

use grundy::BUILTINS;

use crate::{Desk, GRUNDY, ONE_OR_THREE, Ran};

#[test]
fn each_command_has_an_example_in_its_help() {
    let desk = Desk::new();
    let help = desk.run("--help").ok();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"solve"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = desk.run(&format!("{command} --help")).ok();
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("grundy {command}")), "{help}");
    }
}

#[test]
fn each_built_in_game_solves_its_example_and_so_does_a_copy_of_its_file() {
    let desk = Desk::new();
    for game in BUILTINS {
        desk.write("copy.py", desk.run(&format!("games {}", game.name)).ok());
        let outcome =
            |name| desk.run(&format!("solve {name} {} --json", game.example)).json(0)["outcome"].clone();
        assert_eq!(outcome(game.name), outcome("copy.py"), "{}", game.name);
    }
}

#[test]
fn slips_get_suggestions() {
    let desk = Desk::with(ONE_OR_THREE);
    desk.run("slove nim 1,2").fails(2, &["'solve'"]);
    desk.run("solve xor-dual 1,2").fails(2, &["did you mean xor-duel?"]);
    desk.run("solve rules 1").fails(2, &["did you mean rules.py?"]);
    desk.run("games whytoff").fails(2, &["did you mean wythoff?"]);
    desk.run("solve nim 1,2 --memory 500").fails(2, &["500M"]);
    desk.run("solve nim 1,2 --seconds -1").fails(2, &["positive number"]);
}

#[test]
fn completions_know_the_flags() {
    assert!(Desk::new().run("completions bash").ok().contains("--losing"));
}

#[test]
fn no_color_wins_over_forced_colour() {
    let desk = Desk::new();
    let coloured = |line: &str, variables: &[&str]| {
        let mut command = desk.command(GRUNDY);
        let ran = Ran::of(
            command.args(line.split(' ')).envs(variables.iter().map(|name| (name, "1"))).spawn().unwrap(),
        );
        (ran.out + &ran.errors).contains('\x1b')
    };
    for line in ["table kayles n=0..3", "solve absent 1", "--help"] {
        let settings = [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]];
        assert_eq!(settings.map(|variables| coloured(line, variables)), [false, true, false], "{line}");
    }
}

#[test]
fn a_closed_pipe_ends_a_table_quietly() {
    let mut child = Desk::with(ONE_OR_THREE).start("table rules.py n=0..10**9 --format csv", &[]);
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ran = Ran::of(child);
    assert_eq!((ran.status, ran.errors.as_str()), (Some(0), ""));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let child = Desk::new().command(GRUNDY).arg("games").stdout(full).spawn().unwrap();
    Ran::of(child).fails(2, &["cannot write the output"]);
}
