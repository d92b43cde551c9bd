//! A problem package's output validator, for a file with `judge_accepts`.
//!
//! A judge has no grundy, so the validator runs the hook under Python. Its queries are answered by the claim, or by
//! the plain search of `validator/solver.py`. Tests that are beyond that search are refused here.

use std::collections::HashMap;

use grundy_guess::submission::{Layout, excerpt_importing};

use super::kattis::{SHEBANG, valid_hooks};
use super::{File, Test, TestData};
use crate::stress::{Referee, brief};
use crate::{Diagnostic, Error, Position, Result, Rules, Side, Study, Target, Value, Workbench};

const FOLDER: &str = "output_validators/accepts";
/// CPython searches this many moves in about a quarter of the minute that a validator has by default.
const MOST_MOVES: u64 = 5_000_000;

const SMALLER: &str = "narrow the ranges; or have `judge_accepts` ask only `wins` and `value`, of positions \
                       that the claim speaks of";
const OWN_VALIDATOR: &str =
    "write the tests without --kattis, and copy them into a package with a validator of your own";

fn refusal(cause: &str, hint: &str) -> Error {
    Diagnostic::new(format!("the package's output validator {cause}")).with_hint(hint).into()
}

impl Workbench {
    /// The files of a validator that judges these tests as the file's `judge_accepts` does.
    pub(super) fn output_validator(
        &mut self,
        data: &TestData,
        layout: &Layout,
        referee: &mut Referee,
    ) -> Result<Vec<File>> {
        let file = self.rules.file();
        if file.thaws_arguments() || file.judge_thaws_arguments() {
            let hint =
                "it passes tuples, so copy an argument before changing it, as in `piles = list(piles)`";
            return Err(refusal("cannot run functions that use a tuple as a list or a record", hint));
        }
        for test in &data.tests {
            let searched = searched_for(test, referee)?;
            require_plain_search(&searched, &mut referee.rules)?;
        }
        let (problem, names) = self.problem_module(layout, data.vetted.is_some());
        let (source, options) = (self.ruleset.source.text(), &self.ruleset.options);
        let modules = [
            ("main", include_str!("validator/main.py")),
            ("solver", include_str!("validator/solver.py")),
            ("grundy", include_str!("validator/grundy.py")),
            ("problem", &problem),
            ("rules", &excerpt_importing(source, &names.join(" "), &options.set)),
        ];
        let file = |(name, text): (&str, &str)| File {
            path: format!("{FOLDER}/{name}.py"),
            text: format!("{SHEBANG}{}\n", text.trim_end()),
            is_draft: false,
        };
        Ok(modules.map(file).into())
    }

    /// The module that states the kind of game and reads an input, and the functions of the rules that it calls for.
    fn problem_module(&mut self, layout: &Layout, trusts_claim: bool) -> (String, Vec<&'static str>) {
        let (kind, is_misere, file) = (self.rules.kind(), self.ruleset.options.misere, self.rules.file());
        let moves = if kind.partizan { ["left", "right"] } else { ["moves"; 2] };
        let ending_hook = if kind.scoring { "score" } else { "result" };
        let ending_hook = file.ending_hook().map(|_| ending_hook).filter(|_| !is_misere);
        let stuck = if kind.scoring {
            0
        } else if is_misere {
            1
        } else {
            -1
        };
        let valid = valid_hooks(file);
        let constants: [(&str, Value); 9] = [
            ("ARITY", (file.position_parameters().len() as i64).into()),
            ("MOVES", Value::tuple(moves)),
            ("ENDING", ending_hook.map_or(Value::Int(stuck), Value::from)),
            ("VALID", Value::tuple(valid.iter().copied())),
            ("IS_SCORING", kind.scoring.into()),
            ("IS_NORMAL", (!(kind.partizan || kind.scoring || kind.custom_result)).into()),
            ("USES_SUMS", file.uses_sums().into()),
            ("HAS_START", file.has_start().into()),
            ("TRUSTS_CLAIM", trusts_claim.into()),
        ];
        let constants: String = constants.iter().map(|(name, value)| format!("{name} = {value}\n")).collect();
        let main =
            layout.python_main("TEXT", &format!("GAMES.append(({},))\n", layout.arguments().join(", ")), "");
        let module = format!(
            "{constants}GAMES = []\n\n\n{main}\n\ndef games(text):\n    global TEXT\n    TEXT = text\n    main()\n    return GAMES\n"
        );
        let optional = [ending_hook, trusts_claim.then_some("claim"), file.has_start().then_some("start")];
        let names =
            ["judge_accepts"].into_iter().chain(moves).chain(valid).chain(optional.into_iter().flatten());
        (module, names.collect())
    }
}

/// The positions that the judge has the search answer, as it accepts the answer to `test`.
fn searched_for(test: &Test, referee: &mut Referee) -> Result<Vec<Position>> {
    let mut searched = Vec::new();
    for (game, number) in test.games.iter().zip(1..) {
        let (input, answer) = (game.input(), game.expected.text(number).unwrap_or_default());
        if !referee.accepts(&format!("{}\n", answer.trim_end()), &input)? {
            let cause = format!("`judge_accepts` rejects what `judge_output` gives for {}", brief(&input));
            return Err(Diagnostic::new(cause).with_note(format!("that is {:?}", brief(&answer))).into());
        }
        searched.extend(referee.searched_by_hook());
    }
    Ok(searched)
}

/// Fails unless the validator's search can solve all the `positions`, and in time.
fn require_plain_search(positions: &[Position], rules: &mut Rules) -> Result<()> {
    let (kind, limits, file) = (rules.kind(), rules.limits(), rules.file());
    if positions.is_empty() {
        return Ok(());
    }
    if file.uses_sums() && (kind.partizan || kind.scoring || kind.custom_result) {
        return Err(refusal("can search sums only of impartial games under normal play", OWN_VALIDATOR));
    }
    if file.has_position_defaults() {
        return Err(refusal(
            "cannot search a game whose moves have parameters with defaults",
            "leave the defaults out",
        ));
    }
    // A position is entered, and left once all that follow it are. One that is entered again before that repeats.
    let roots = positions.iter().flat_map(|position| &position.parts);
    let mut stack: Vec<_> = roots.map(|part| (Visit::Enter, (part.clone(), Side::Left))).collect();
    let (mut visits, mut moves) = (HashMap::new(), 0);
    while let Some((visit, state)) = stack.pop() {
        match (visit, visits.get(&state)) {
            (Visit::Enter, Some(Visit::Leave)) => continue,
            (Visit::Enter, Some(Visit::Enter)) => {
                return Err(refusal("cannot search a game in which positions repeat", OWN_VALIDATOR));
            }
            _ => visits.insert(state.clone(), visit),
        };
        if visit == Visit::Leave {
            continue;
        }
        limits.check()?;
        stack.push((Visit::Leave, state.clone()));
        let (part, side) = state;
        file.moves(&part, side, &mut |chosen| {
            moves += 1;
            if moves > MOST_MOVES {
                return Err(refusal(&format!("would search over {MOST_MOVES} moves for one test"), SMALLER));
            }
            let next =
                if kind.partizan && matches!(chosen.to, Target::Turn(_)) { side.other() } else { side };
            stack.extend(chosen.to.parts().iter().map(|part| (Visit::Enter, (part.clone(), next))));
            Ok(())
        })?;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    Enter,
    Leave,
}
