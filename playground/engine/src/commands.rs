//! What the playground can ask. Numbers that may pass 2^53 are answered as text.

use std::ops::ControlFlow::Continue;
use std::time::Duration;

use grundy::formulas::{Status, submission};
use grundy::report::{self, Counterexample, Language, plot};
use grundy::stress::Format;
use grundy::{
    Advice, Answer, Ask, BUILTINS, Detail, Diagnostic, Error, Inputs, Limits, Result, Ruleset, Study, Value,
    Verdict, Workbench,
};
use grundy_contest::Reach;
use serde_json::{Value as Json, json};

/// The rows of a table that are sent. Its plot has them all.
const MOST_ROWS: usize = 1000;
/// With no ranges, a table grows `cases` until it has this many rows, or is of this size.
const ENOUGH_ROWS: usize = 40;
const LARGEST_SIZE: u64 = 12;
/// With no ranges, `check` grows `cases` for this long, as on the command line.
const GROWING_TIME: Duration = Duration::from_secs(5);
const FORM_WIDTH: usize = 200;

pub(crate) fn answer(request: &Json, limits: &Limits) -> Result<Json> {
    let text = |key: &str| request[key].as_str().unwrap_or_default();
    if text("command") == "games" {
        let game =
            |game: &grundy::Builtin| json!({ "name": game.name, "input": game.example, "rules": game.text });
        return Ok(BUILTINS.iter().map(game).collect());
    }
    let mut ruleset = match BUILTINS.iter().find(|game| game.text == text("rules")) {
        Some(game) => Ruleset::from(game),
        None => Ruleset::from_bytes("rules.py", text("rules").as_bytes())?,
    };
    ruleset.options.misere = request["misere"] == true;
    let language = if text("language") == "zh" { Language::Chinese } else { Language::English };
    let mut job = Job { bench: Workbench::open(ruleset, limits.clone())?, language, request };
    match text("command") {
        "load" => Ok(json!({ "parameters": job.bench.rules.parameters() })),
        "solve" => job.solve(),
        "book" => job.book(),
        "editorial" => job.editorial(),
        "table" => job.table(),
        "guess" => job.guess(),
        "prove" => job.prove(),
        "check" => job.check(),
        other => Err(Diagnostic::new(format!("there is no command `{other}`")).into()),
    }
}

struct Job<'a> {
    bench: Workbench,
    language: Language,
    request: &'a Json,
}

impl Job<'_> {
    /// A field of the request, split as a shell would split it.
    fn words(&self, key: &str) -> Result<Vec<String>> {
        let unclosed = || Diagnostic::new(format!("a quotation mark is not closed in the {key}"));
        // A board may well begin with `#`, which a shell takes for a comment.
        let line = self.request[key].as_str().unwrap_or_default().replace('#', "\0");
        let words = shlex::split(&line).ok_or_else(unclosed)?;
        Ok(words.iter().map(|word| word.replace('\0', "#")).collect())
    }

    fn input(&mut self) -> Result<Value> {
        let words = self.words("input")?;
        self.bench.input(&words)
    }

    /// The inputs that the ranges name, if there are any. A lone number is a size of `cases`.
    fn inputs(&mut self) -> Result<Option<Inputs>> {
        let words = self.words("ranges")?;
        match &words[..] {
            [] => Ok(None),
            [size] if let Ok(size) = size.parse::<u32>() => Ok(Some(Inputs::Cases(size.into()))),
            _ => self.bench.ranges(&words).map(Some),
        }
    }

    fn needs_ranges(&self) -> Error {
        let ranges: Vec<_> =
            self.bench.rules.parameters().iter().map(|name| format!("{name}=0..20")).collect();
        let hint = format!("give ranges such as {}, or define cases(size)", ranges.join(" "));
        Diagnostic::new("there are no inputs to go through").with_hint(hint).into()
    }

    fn assigned(&self, input: &Value) -> String {
        let names = self.bench.rules.parameters();
        let pairs =
            names.iter().zip(input.arguments(names.len())).map(|(name, value)| format!("{name} = {value}"));
        pairs.collect::<Vec<_>>().join(", ")
    }

    fn solve(&mut self) -> Result<Json> {
        let input = self.input()?;
        let ask = Ask { value: self.request["value"] == true, all: false, width: Some(FORM_WIDTH) };
        let solution = self.bench.solve(&input, ask)?;
        let is_playable = match self.bench.setting(self.language).contest {
            Some(game) => game.reach(&input)? == Reach::Search,
            None => !solution.is_by_proof,
        };
        let scene = if is_playable { self.bench.scene(&input, &solution, self.language)? } else { None };
        let deed = scene.and_then(|scene| scene.deeds.into_iter().next());
        let told = |advice: &Advice| match advice {
            Advice::Move(chosen) => report::destination(chosen, self.language).to_string(),
            Advice::Words(words) => words.clone(),
        };
        Ok(json!({
            "outcome": solution.outcome.name(),
            "move": deed.or(solution.moves.first().map(told)),
            "positions": solution.positions,
            "grundy": solution.grundy.map(|value| value.to_string()),
            "score": solution.score.map(|score| score.to_string()),
            "class": solution.class.map(|class| class.to_string()),
            "value": solution.value.and_then(|value| Some(value.ok()?.form)),
            "proved": solution.is_by_proof,
            "playable": is_playable,
        }))
    }

    fn book(&mut self) -> Result<Json> {
        let (input, setting) = (self.input()?, self.bench.setting(self.language));
        let history: Vec<[usize; 2]> =
            serde_json::from_value(self.request["history"].clone()).unwrap_or_default();
        report::book(&mut self.bench.rules, &input, &history, &setting)
    }

    fn editorial(&mut self) -> Result<Json> {
        let input = self.input()?;
        Ok(self.bench.explain(&input, self.language, true)?.html().into())
    }

    fn small_cases(&mut self) -> Result<Inputs> {
        if !self.bench.rules.has_cases() {
            return Err(self.needs_ranges());
        }
        for size in 1..LARGEST_SIZE {
            let mut count = 0;
            self.bench.rules.cases(size, &mut |_| {
                count += 1;
                Continue(())
            })?;
            if count >= ENOUGH_ROWS {
                return Ok(Inputs::Cases(size));
            }
        }
        Ok(Inputs::Cases(LARGEST_SIZE))
    }

    fn table(&mut self) -> Result<Json> {
        let inputs = self.inputs()?.map_or_else(|| self.small_cases(), Ok)?;
        let names = self.bench.rules.parameters().to_vec();
        let (mut rows, mut points) = (Vec::new(), Some(plot::Table::new(&names)));
        let count = self.bench.table::<Error>(&inputs, Detail::Answer, |row| {
            points.take_if(|points| points.push(&row.input, &row.answer).is_err());
            if rows.len() < MOST_ROWS {
                let Answer { outcome, grundy, score, class } = row.answer;
                rows.push(json!({
                    "input": row.arguments().iter().map(Value::to_string).collect::<Vec<_>>(),
                    "outcome": outcome.name(),
                    "grundy": grundy.map(|value| value.to_string()),
                    "score": score.map(|score| score.to_string()),
                    "class": class.map(|class| class.to_string()),
                }));
            }
            Ok(())
        })?;
        let plot = points.and_then(|points| points.plot(&self.bench.ruleset.title()).ok());
        Ok(json!({ "names": names, "count": count, "rows": rows, "plot": plot.map(|figure| figure.svg()) }))
    }

    fn guess(&mut self) -> Result<Json> {
        let (inputs, limits) = (self.inputs()?, self.bench.limits.clone());
        self.bench.set_limits(limits.clone().within(grundy::formulas::DEFAULT_TIME));
        let guess = self.bench.guess(inputs.as_ref())?;
        // The search may have used up the time, and a program takes little.
        self.bench.set_limits(Limits::default().with_memory(limits.memory()).within(GROWING_TIME));
        let mut program =
            |language| match self.bench.solution(&guess, language, inputs.as_ref(), &Format::default()) {
                Ok((text, formula)) => json!({ "text": text, "caveats": formula.caveats(language) }),
                Err(error) => json!({ "refusal": error.to_string() }),
            };
        let programs = (guess.status >= Status::Tested)
            .then(|| json!({ "cpp": program(submission::Language::Cpp), "py": program(submission::Language::Python) }));
        Ok(json!({
            "status": guess.status.name(),
            "claim": guess.formula.as_ref().map(|formula| formula.python()),
            "fitted": guess.fitted,
            "unseen": guess.unseen,
            "exception": guess.exceptions.first().map(|exception| self.assigned(&exception.input)),
            "notes": guess.notes,
            "programs": programs,
        }))
    }

    fn prove(&mut self) -> Result<Json> {
        let proof = self.bench.prove()?;
        let (status, obstacle, counterexample) = match &proof.verdict {
            Verdict::Proved(_) => ("proved", None, None),
            Verdict::Partial(_, obstacle) => ("partial", Some(obstacle), None),
            Verdict::Refuted(found) => ("refuted", None, Some(self.assigned(&found.input))),
            Verdict::Unknown(obstacle) => ("unknown", Some(obstacle), None),
        };
        let regions = proof.theorem().into_iter().flat_map(|theorem| &theorem.statement().inputs);
        Ok(json!({
            "status": status,
            "formula": proof.formula(),
            "domain": regions.map(ToString::to_string).collect::<Vec<_>>().join("; "),
            "counterexample": counterexample,
            "obstacle": obstacle.map(|obstacle| &obstacle.cause),
            "line": obstacle.and_then(|obstacle| obstacle.line).map(|line| line.to_string()),
            "certificate": proof.certificate(&self.bench.ruleset),
        }))
    }

    fn check(&mut self) -> Result<Json> {
        let checked = match self.inputs()? {
            Some(inputs) => {
                let checked = self.bench.check(&inputs)?;
                checked.stopped.clone().map_or(Ok(checked), Err)?
            }
            None if self.bench.rules.has_cases() || !self.bench.rules.file().has_claim() => {
                self.bench.set_limits(self.bench.limits.clone().within(GROWING_TIME));
                let checked = self.bench.check_growing()?;
                checked.stopped.clone().filter(|_| checked.held == 0).map_or(Ok(checked), Err)?
            }
            None => return Err(self.needs_ranges()),
        };
        let fault = checked.counterexample.map(Counterexample::from).map(|Counterexample { input, claimed, found }| {
            json!({ "input": self.assigned(&input), "claimed": claimed, "found": found })
        });
        Ok(json!({ "held": checked.held, "counterexample": fault }))
    }
}
