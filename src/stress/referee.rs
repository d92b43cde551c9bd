//! What the judge gives and wants for an input: the truth, from the search or the claim, in the judge's words.

use std::time::Duration;

use grundy_rules::{Acceptance, JudgeHooks};
use grundy_stress::{Case, Expected, Format, Oracle, Truth};
use num_bigint::BigInt;

use crate::{Claim, Error, Limits, Outcome, Position, Result, Rules, Side, Stop, Study, Value, Workbench};

/// Where the limits set no deadline, a search that takes longer on one input is taken to be hopeless.
const PATIENCE: Duration = Duration::from_secs(5);
/// An input is named in a message by this many characters.
const SHOWN_INPUT: usize = 100;

/// Where the right answers come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Authority {
    /// The search, which reaches small inputs only.
    #[default]
    Search,
    /// The rule file's `claim`.
    Claim,
}

impl Authority {
    /// `search` or `claim`.
    pub fn name(self) -> &'static str {
        ["search", "claim"][self as usize]
    }
}

/// It has a copy of the rules to itself, since they cannot search while their `cases` is running.
pub(crate) struct Referee {
    pub(crate) rules: Rules,
    hooks: Option<JudgeHooks>,
    authority: Authority,
    /// With the file's `VERDICTS`, unless others were given.
    pub(crate) format: Format,
    pub(crate) limits: Limits,
    /// The time for one question, if that is bounded.
    pub(crate) patience: Option<Duration>,
}

impl Referee {
    pub(crate) fn new(bench: &Workbench, authority: Authority, format: &Format) -> Result<Self> {
        let (ruleset, limits) = (&bench.ruleset, bench.limits.clone());
        let mut rules = ruleset.load(&limits)?;
        let (file, trusts_claim) = (rules.file(), authority == Authority::Claim);
        if trusts_claim && !file.has_claim() {
            let hint = "`grundy guess --emit python` writes one";
            return Err(file.error_at(
                "claim",
                "the file has no `claim` to take the answers from",
                Some(hint),
            ));
        }
        let verdicts = format.verdicts.as_deref().or(file.verdicts()).map(<[String]>::to_vec);
        let has_hooks = file.has_judge_output() || file.has_judge_accepts();
        let load_hooks = || JudgeHooks::load(&ruleset.source, &ruleset.options, trusts_claim, limits.clone());
        let hooks = has_hooks.then(load_hooks).transpose()?;
        let patience = limits.deadline().is_none().then_some(PATIENCE);
        Ok(Self { rules, hooks, authority, format: Format { verdicts, many: format.many }, limits, patience })
    }

    /// Asks a `question` about `input`, and gives up on it soon.
    pub(crate) fn patiently<T>(
        &mut self,
        input: &Value,
        question: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let Some(patience) = self.patience.take() else { return question(self) };
        self.set_limits(self.limits.clone().within(patience));
        let answer = question(self);
        self.set_limits(self.limits.clone());
        self.patience = Some(patience);
        match answer {
            Err(Error::Stopped(Stop::Time)) if self.limits.check().is_ok() => {
                let remedy = match (self.authority, self.rules.file().has_claim()) {
                    (Authority::Claim, _) => "the claim or a judge hook is too slow there",
                    (Authority::Search, true) => "`--against claim` needs no search",
                    (Authority::Search, false) => "with a `claim`, `--against claim` needs no search",
                };
                let (input, seconds) = (brief(input), patience.as_secs_f64());
                let cause =
                    format!("{input} was not answered in {seconds} s; --seconds allows longer, and {remedy}");
                Err(Stop::TooLarge(cause).into())
            }
            answer => answer,
        }
    }

    fn set_limits(&mut self, limits: Limits) {
        self.hooks.iter_mut().for_each(|hooks| hooks.set_limits(limits.clone()));
        self.rules.set_limits(limits);
    }

    /// The `input`, with the judge's text and the right output.
    pub(crate) fn case(&mut self, input: &Value) -> Result<Case> {
        let expected = self.patiently(input, |referee| referee.expected(input))?;
        self.framed(input, expected)
    }

    /// What the judge writes for `input` alone.
    pub(crate) fn text(&mut self, input: &Value) -> Result<String> {
        let case = self.framed(input, Expected::Checked(None))?;
        Ok(self.format.text(&[case]))
    }

    pub(crate) fn framed(&mut self, input: &Value, expected: Expected) -> Result<Case> {
        let file = self.rules.file();
        let text = file.has_judge_input().then(|| file.judge_input(input)).transpose()?;
        self.format.case(input.arguments(file.parameters().len()).to_vec(), expected, text)
    }

    fn expected(&mut self, input: &Value) -> Result<Expected> {
        let Some(hooks) = &mut self.hooks else {
            let truth = self.truth(input)?;
            return Ok(self.format.verdict(input, &truth, self.rules.kind().scoring)?);
        };
        let text = self.rules.file().has_judge_output().then(|| hooks.output(input)).transpose()?;
        Ok(match text {
            Some(text) if !self.rules.file().has_judge_accepts() => Expected::Text(text),
            text => Expected::Checked(text),
        })
    }

    /// Whether the file's `judge_accepts` takes `output` for `input`.
    pub(crate) fn accepts(&mut self, output: &str, input: &Value) -> Result<bool> {
        self.patiently(input, |referee| match &mut referee.hooks {
            Some(hooks) => Ok(hooks.accepts(output, input)? == Acceptance::Accepted),
            None => Ok(false),
        })
    }

    /// The positions that the last call of a judge hook had the search answer.
    pub(crate) fn searched_by_hook(&self) -> Vec<Position> {
        self.hooks.iter().flat_map(JudgeHooks::searched).collect()
    }

    /// The truth of `input`, with any value that it has.
    pub(crate) fn valued(&mut self, input: &Value) -> Result<Truth> {
        self.judged(input, true)
    }

    fn judged(&mut self, input: &Value, with_value: bool) -> Result<Truth> {
        self.patiently(input, |referee| match referee.authority {
            Authority::Claim => referee.claimed(input),
            Authority::Search => {
                referee.rules.start(input).and_then(|start| referee.searched(&start, with_value))
            }
        })
    }

    /// What the claim says of `input`.
    pub(crate) fn claimed(&mut self, input: &Value) -> Result<Truth> {
        let claim = self.rules.file().claim(input)?;
        let value = match &claim {
            Claim::Number(Value::Int(n)) => Some(BigInt::from(*n)),
            Claim::Number(Value::Big(n)) => Some(BigInt::clone(n)),
            _ => None,
        };
        Ok(Truth { outcome: claim.outcome(self.rules.kind().scoring), value })
    }

    /// What the search says of `start`. It finds a Grundy value only `with_value`, as that takes longer.
    pub(crate) fn searched(&mut self, start: &Position, with_value: bool) -> Result<Truth> {
        if self.rules.kind().scoring {
            let score = self.rules.score(start, Side::Left)?;
            return Ok(Truth { outcome: Outcome::of_score(score), value: Some(score.into()) });
        }
        let value = if with_value { self.rules.grundy(start)? } else { None };
        Ok(Truth { outcome: self.rules.outcome(start, Side::Left)?, value: value.map(BigInt::from) })
    }
}

impl Oracle for Referee {
    fn valid(&mut self, input: &Value) -> Result<bool> {
        self.rules.valid(input)
    }

    fn truth(&mut self, input: &Value) -> Result<Truth> {
        self.judged(input, false)
    }

    fn searches(&self) -> bool {
        self.authority == Authority::Search
    }
}

/// The start of `input`, fit for a message.
pub(crate) fn brief(input: &impl ToString) -> String {
    let text = input.to_string();
    match text.char_indices().nth(SHOWN_INPUT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
