//! The transcripts in the documentation are true.
//!
//! In a `console` block, each line after `$ ` is run by the shell, and the lines up to the next are its
//! output, in which a line of `...` stands for any lines. A `python` block whose first line is a comment
//! with a file's name is saved under that name. The blocks of a page share a folder.

use std::path::Path;
use std::{env, fs};

use crate::{Desk, GRUNDY, Ran};

#[test]
fn transcripts_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root, &root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let pages = files.into_iter().flatten().map(|file| file.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let outcomes: Vec<_> = pages.flat_map(|page| run_page(&page)).collect();
    assert!(outcomes.len() > 20, "only {} commands were found", outcomes.len());
    let faults: Vec<String> = outcomes.into_iter().filter_map(Result::err).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn run_page(page: &Path) -> Vec<Result<(), String>> {
    let (desk, text) = (Desk::new(), fs::read_to_string(page).unwrap());
    let path = format!("{}:{}", Path::new(GRUNDY).parent().unwrap().display(), env::var("PATH").unwrap());
    let mut outcomes = Vec::new();
    for block in text.split("\n```").skip(1).step_by(2) {
        if let Some(code) = block.strip_prefix("python\n# ") {
            let name = code.lines().next().unwrap_or_default();
            if name.ends_with(".py") {
                desk.write(name, format!("# {code}\n"));
            }
        }
        for step in block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let script = format!("exec 2>&1; {command}");
            let ran = Ran::of(desk.command("sh").args(["-c", &script]).env("PATH", &path).spawn().unwrap());
            let mut shown = lines(shown);
            if command.starts_with("grundy guess") {
                // Which formula it finds, and on how many inputs, can depend on the machine's speed.
                let varies = |line: &&mut String| line.starts_with("    ") || line.starts_with("Fitted on");
                shown.iter_mut().filter(varies).for_each(|line| *line = "...".into());
            }
            let fault = || format!("{}:\n$ {command}\n{}", page.display(), ran.out);
            outcomes.push(fits(&shown, &lines(&ran.out)).then_some(()).ok_or_else(fault));
        }
    }
    outcomes
}

/// Lines, less the amount of work done, which any tuning of the search changes.
fn lines(text: &str) -> Vec<String> {
    let line = |line: &str| {
        let counted = ["Searched ", "\"positions\": ", "stopped after "]
            .iter()
            .find_map(|label| line.split_once(label));
        match counted {
            Some((before, after)) => {
                let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
                format!("{before}{}", rest.split(" in ").next().unwrap_or_default())
            }
            None => line.trim_end().into(),
        }
    };
    text.trim_end().lines().map(line).collect()
}

fn fits(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((gap, rest)) if gap.trim() == "..." => {
            (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}
