//! A problem setter's test data.

mod kattis;
mod validator;

use std::time::Duration;

pub use grundy_stress::Origin;
use grundy_stress::{Generator, Oracle};

use crate::stress::{Authority, Case, Ending, Format, Program, Referee, Vetted, brief};
use crate::{Diagnostic, Error, Outcome, Reach, Result, Space, Stop, Value, Workbench};

/// The search is given this long to confirm the claim's answer to a test. Larger tests are then not tried.
const CONFIRMING_TIME: Duration = Duration::from_millis(300);
/// A wrong solution that passes the tests is tried on so many small inputs more, and then so many of all sizes.
const SMALL_HUNT: u64 = 150;
const WIDE_HUNT: u64 = 250;
/// Judges bound the total length of the games in one input by that of one game. Short games are still put together.
const LEAST_ROOM: usize = 10_000;

/// What test data to make.
#[derive(Debug, Default)]
pub struct Request {
    /// How many tests.
    pub count: u64,
    /// The same seed gives the same tests.
    pub seed: u64,
    /// The judge's frame and words. The file's `VERDICTS` stand in for any that it lacks.
    pub format: Format,
    /// Where the answers come from. By default it is the claim, if the rule file has one.
    pub against: Option<Authority>,
    /// Wrong solutions, each of which should fail some test.
    pub wrong: Vec<Program>,
}

/// One input file, with its answer.
#[derive(Clone, Debug)]
pub struct Test {
    /// How its first game was made.
    pub origin: Origin,
    /// Its games.
    pub games: Vec<Case>,
    /// The result of each for the first player.
    pub outcomes: Vec<Outcome>,
    /// What a solution reads.
    pub input: String,
    /// What a right one prints.
    pub answer: String,
    /// The search, if that gave or confirmed the answer.
    pub authority: Authority,
    /// The wrong solutions that fail it, by their places in the request, and how.
    pub kills: Vec<(usize, Ending)>,
}

/// A problem's tests.
#[derive(Clone, Debug)]
pub struct TestData {
    /// They are fewer than were asked for if no more inputs were found, and more if it takes more to fail the wrong
    /// solutions.
    pub tests: Vec<Test>,
    /// On how many small inputs the claim was held against the search, if the answers are the claim's.
    pub vetted: Option<u64>,
}

/// A file of test data, or of a problem package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its path within the folder, with `/` between the parts.
    pub path: String,
    /// Its text.
    pub text: String,
    /// Whether it is only a start, for the setter to edit.
    pub is_draft: bool,
}

impl TestData {
    /// The name of the test at `index`. Names sort in the order of the tests.
    pub fn name(&self, index: usize) -> String {
        let width = self.tests.len().to_string().len().max(2);
        let Test { origin, games, .. } = &self.tests[index];
        format!("{:0width$}-{}", index + 1, if games.len() == 1 { origin.name() } else { "mixed" })
    }

    /// `NAME.in` and `NAME.ans` for each test.
    pub fn files(&self) -> Vec<File> {
        (0..self.tests.len()).flat_map(|index| self.files_of(index, "")).collect()
    }

    fn files_of(&self, index: usize, folder: &str) -> [File; 2] {
        let Test { input, answer, .. } = &self.tests[index];
        [("in", input), ("ans", answer)].map(|(extension, text)| File {
            path: format!("{folder}{}.{extension}", self.name(index)),
            text: text.clone(),
            is_draft: false,
        })
    }

    /// Whether some test fails the wrong solution at this place in the request.
    pub fn kills(&self, place: usize) -> bool {
        self.tests.iter().flat_map(|test| &test.kills).any(|&(killed, _)| killed == place)
    }
}

struct Maker<'a> {
    referee: Referee,
    authority: Authority,
    generator: Generator<'a>,
    /// The length that the games of one test may have in all.
    room: usize,
    /// An input that did not fit into the last test.
    spare: Option<(Value, Origin)>,
}

impl Workbench {
    /// Makes tests from the valid inputs of `space`: its extremes, losses, wins and near misses. Answers are taken from
    /// a claim only once it has been held against the search.
    pub fn test_data(&mut self, space: &Space, request: &Request) -> Result<TestData> {
        let usual = if self.rules.file().has_claim() { Authority::Claim } else { Authority::Search };
        let authority = request.against.unwrap_or(usual);
        let vetted = (authority == Authority::Claim).then(|| self.require_true_claim(space)).transpose()?;
        let mut maker = Maker {
            referee: Referee::new(self, authority, &request.format)?,
            authority,
            generator: Generator::new(space, request.seed, self.limits.clone()),
            room: space.longest().max(LEAST_ROOM),
            spare: None,
        };
        let mut data = TestData { tests: Vec::new(), vetted };
        for index in 0..request.count {
            let Some(test) = maker.test(Generator::ramp(index, request.count))? else { break };
            data.tests.push(maker.tried_on(test, &request.wrong, |_| true)?);
        }
        maker.hunt(&mut data, request)?;
        if authority == Authority::Claim {
            self.confirm(&mut data.tests, &request.format)?;
        }
        Ok(data)
    }

    fn require_true_claim(&mut self, space: &Space) -> Result<u64> {
        match self.vet_claim(Some(space))? {
            Vetted::Holds(0) => Err(Diagnostic::new(
                "the claim could not be checked: no valid input is small enough to search",
            )
            .with_hint("define `cases(size)` to yield small inputs")
            .into()),
            Vetted::Holds(count) => Ok(count),
            Vetted::Fails(fault) => Err(fault.with_note("`--against search` does without the claim").into()),
        }
    }

    /// Has the search answer the tests too, from the smallest up, for as long as it is quick.
    fn confirm(&self, tests: &mut [Test], format: &Format) -> Result<()> {
        let mut search = Referee::new(self, Authority::Search, format)?;
        search.patience = Some(CONFIRMING_TIME);
        let mut tests: Vec<&mut Test> = tests.iter_mut().collect();
        tests.sort_by_key(|test| test.input.len());
        for test in tests {
            for game in &test.games {
                match search.case(&game.input()) {
                    Ok(found) if found == *game => {}
                    Ok(found) => {
                        let [claimed, found] =
                            [game, &found].map(|case| brief(&case.expected.text(1).unwrap_or_default()));
                        let input = brief(&game.input());
                        let cause =
                            format!("the claim fails at {input}: it gives {claimed}, and the search {found}");
                        return Err(Diagnostic::new(cause).into());
                    }
                    Err(Error::Stopped(stop)) if stop != Stop::Interrupted => return Ok(()),
                    Err(error) => return Err(error),
                }
            }
            test.authority = Authority::Search;
        }
        Ok(())
    }
}

impl Maker<'_> {
    /// The next test, unless there are no more inputs.
    fn test(&mut self, reach: Reach) -> Result<Option<Test>> {
        let (mut games, mut outcomes, mut first, mut length) = (Vec::new(), Vec::new(), None, 0);
        while games.len() < self.referee.format.batch() {
            let next = match self.spare.take() {
                None => self.generator.next(reach, &mut self.referee)?,
                spare => spare,
            };
            let Some((input, origin)) = next else { break };
            let game = self.referee.case(&input)?;
            length += game.arguments.iter().map(length_of).max().unwrap_or(0);
            if length > self.room && first.is_some() {
                self.spare = Some((input, origin));
                break;
            }
            first.get_or_insert(origin);
            outcomes.push(self.referee.truth(&input)?.outcome);
            games.push(game);
        }
        let Some(origin) = first else { return Ok(None) };
        let answer = Case::answers(&games).ok_or_else(|| {
            Diagnostic::new(
                "`judge_accepts` says which outputs are right, but gives none for the answer files",
            )
            .with_hint("add `judge_output`, which returns one of them")
        })?;
        let input = self.referee.format.text(&games);
        Ok(Some(Test {
            origin,
            games,
            outcomes,
            input,
            answer,
            authority: self.authority,
            kills: Vec::new(),
        }))
    }

    /// `test`, with those of the `wrong` solutions at the `chosen` places that it fails.
    fn tried_on(
        &mut self,
        mut test: Test,
        wrong: &[Program],
        chosen: impl Fn(usize) -> bool,
    ) -> Result<Test> {
        for (place, program) in wrong.iter().enumerate().filter(|&(place, _)| chosen(place)) {
            let fault = self.referee.try_games(program, &test.games)?;
            test.kills.extend(fault.map(|fault| (place, fault.run.ending)));
        }
        test.kills.sort_by_key(|&(place, _)| place);
        Ok(test)
    }

    /// Looks for tests that fail the solutions which have passed so far. Each takes the place of one that fails none.
    fn hunt(&mut self, data: &mut TestData, request: &Request) -> Result<()> {
        let small = (0..SMALL_HUNT).map(|_| Reach::LEAST);
        for reach in small.chain((0..WIDE_HUNT).map(|index| Generator::ramp(index, WIDE_HUNT))) {
            if (0..request.wrong.len()).all(|place| data.kills(place)) {
                break;
            }
            let Some(test) = self.test(reach)? else { break };
            let test = self.tried_on(test, &request.wrong, |place| !data.kills(place))?;
            if test.kills.is_empty() {
                continue;
            }
            let test = self.tried_on(test, &request.wrong, |place| data.kills(place))?;
            let is_idle = |old: &Test| old.kills.is_empty() && old.origin != Origin::Extreme;
            if let Some(idle) = data.tests.iter().rposition(is_idle) {
                data.tests.remove(idle);
            }
            data.tests.push(test);
        }
        Ok(())
    }
}

fn length_of(argument: &Value) -> usize {
    match argument {
        Value::Str(text) => text.len(),
        _ => argument.items().map_or(0, <[_]>::len),
    }
}
