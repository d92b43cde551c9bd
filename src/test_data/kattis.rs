//! Test data as a Kattis problem package, in the `legacy` version of that format.

use grundy_guess::Target;
use grundy_guess::submission::{Games, Layout};
use grundy_report::escape_tex;
use grundy_rules::RuleFile;

use super::{File, TestData};
use crate::stress::{Authority, Case, Expected, Format, Referee};
use crate::{Claim, Error, Json, Result, Space, Study, Value, Workbench};

/// The format reads a `.py` file without this line as Python 2.
pub(super) const SHEBANG: &str = "#!/usr/bin/env python3\n";
/// The samples are the first so many tests with different answers, of at most this many bytes.
const SAMPLES: usize = 2;
const LONGEST_SAMPLE: usize = 200;

impl Workbench {
    /// The files of a problem package with this `data`, which was made from `space`. Its accepted solution is the
    /// claim, and it has none unless the data was answered by that and the output follows from it.
    /// `is_ranged` has the validator hold inputs to `space`.
    pub fn kattis_package(
        &mut self,
        data: &TestData,
        space: &Space,
        is_ranged: bool,
        format: &Format,
    ) -> Result<Vec<File>> {
        let is_checked = self.rules.file().has_judge_accepts();
        let authority = if data.vetted.is_some() { Authority::Claim } else { Authority::Search };
        let mut referee = Referee::new(self, authority, format)?;
        let mut samples = referee.samples(space)?;
        let games = || data.tests.iter().flat_map(|test| &test.games);
        samples.extend(data.tests.iter().map(|test| test.games[0].input()));
        let layout = referee.layout(&samples)?;
        let file = |path: &str, text: String, is_draft| File { path: path.into(), text, is_draft };

        let is_exact = games().all(|game: &Case| !matches!(game.expected, Expected::Usual(_)));
        let flags = match (is_checked, is_exact) {
            (true, _) => "validation: custom\n",
            (false, true) => "validator_flags: case_sensitive\n",
            (false, false) => "",
        };
        let metadata = format!("name: {}\nlicense: unknown\n{flags}", self.ruleset.stem().json());
        let mut files = vec![
            file("problem.yaml", metadata, true),
            file("problem_statement/problem.en.tex", self.statement(), true),
            file(
                "input_validators/validate.py",
                self.validator(&layout, is_ranged.then_some(space), data),
                false,
            ),
        ];
        if is_checked {
            files.extend(self.output_validator(data, &layout, &mut referee)?);
        }
        if authority == Authority::Claim {
            let target = self.target_of_claim(&samples[0])?;
            match referee.reply(&samples, target) {
                // One of several right outputs, such as a move, need not follow from the claim.
                Err(Error::Rules(_)) if is_checked => {}
                reply => {
                    let program = layout.solution(&self.excerpt("claim"), target, &reply?)?;
                    files.push(file("submissions/accepted/claim.py", format!("{SHEBANG}{program}"), false));
                }
            }
        }
        let mut answers = Vec::new();
        for (index, test) in data.tests.iter().enumerate() {
            let is_short = test.input.len() <= LONGEST_SAMPLE && index + 1 < data.tests.len();
            let is_sample = is_short && answers.len() < SAMPLES && !answers.contains(&&test.answer);
            answers.extend(is_sample.then_some(&test.answer));
            files.extend(data.files_of(index, if is_sample { "data/sample/" } else { "data/secret/" }));
        }
        Ok(files)
    }

    fn statement(&mut self) -> String {
        let rules = self.rules.file().docstring().unwrap_or("Two players move in turn.");
        let (name, rules) = (escape_tex(&self.ruleset.stem(), false), escape_tex(rules.trim(), false));
        format!(
            "\\problemname{{{name}}}\n\n{rules}\n\n\\section*{{Input}}\n\n% State the layout and the limits.\n\n\
             \\section*{{Output}}\n\n% State what is printed.\n"
        )
    }

    /// A program that exits with 42 if its input is laid out tidily, and is in range and valid.
    fn validator(&mut self, layout: &Layout, space: Option<&Space>, data: &TestData) -> String {
        let names = layout.arguments();
        let mut conditions = space.map(|space| space.conditions(&names)).unwrap_or_default();
        let hooks = valid_hooks(self.rules.file());
        conditions.extend(hooks.iter().map(|hook| format!("{hook}({})", names.join(", "))));
        let game: String = conditions.iter().map(|condition| format!("assert {condition}\n")).collect();
        let left = if let Games::Until(left) = layout.games { left } else { 0 };
        let main = layout.python_main(
            "TEXT",
            &game,
            &format!("assert case_number >= 1 and len(unread) == {left}\n"),
        );

        // What the tests themselves need is allowed: an empty line for an empty list, a leading zero in a string.
        let inputs = || data.tests.iter().map(|test| &test.input);
        let has_padded_word =
            |text: &String| text.split_whitespace().any(|word| word.len() > 1 && word.starts_with('0'));
        let has_strings = data.tests[0].games[0].arguments.iter().any(has_string);
        let faults = [
            Some(r"[^\S \n]|  |^ | $"),
            (!inputs().any(|text| text.starts_with('\n') || text.contains("\n\n"))).then_some(r"^\n"),
            (!has_strings && !inputs().any(has_padded_word)).then_some(r"(?<!\S)(-0|0\d|\+)|_"),
        ];
        let faults = faults.into_iter().flatten().collect::<Vec<_>>().join("|");
        format!(
            "{SHEBANG}import re\nimport sys\n\n{}TEXT = sys.stdin.buffer.read().decode()\n\n\n{main}\n\n\
             assert TEXT.endswith(\"\\n\") and not re.search(r\"{faults}\", TEXT, re.MULTILINE)\nmain()\nsys.exit(42)\n",
            if hooks.is_empty() { String::new() } else { self.excerpt(&hooks.join(" ")) }
        )
    }

    fn target_of_claim(&mut self, input: &Value) -> Result<Target> {
        Ok(match self.rules.file().claim(input)? {
            Claim::Wins(_) => Target::Winner,
            Claim::Outcome(_) => Target::Outcome,
            Claim::Number(_) if self.rules.kind().scoring => Target::Score,
            Claim::Number(_) => Target::Grundy,
        })
    }
}

/// The names of the functions that must all be true of a valid input.
pub(super) fn valid_hooks(file: &mut RuleFile) -> Vec<&'static str> {
    let has_condition = file.vm().global_named(RuleFile::CONDITION).is_some();
    let has_valid = file.valid_hooks().count() > usize::from(has_condition);
    [has_valid.then_some("valid"), has_condition.then_some(RuleFile::CONDITION)]
        .into_iter()
        .flatten()
        .collect()
}

fn has_string(value: &Value) -> bool {
    matches!(value, Value::Str(_)) || value.items().unwrap_or_default().iter().any(has_string)
}
