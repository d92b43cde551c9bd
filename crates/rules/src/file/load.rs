//! Finds a file's functions, and refuses those that do not go together.

use grundy_core::{Kind, Limits, Result, Value};
use grundy_interpreter::ir::Span;
use grundy_interpreter::{Error, Source, Vm, suggestion};

use super::{Audit, Hook, Marked, RuleFile, definition, moves};
use crate::{Options, compiler};

impl RuleFile {
    /// Runs the file, with the constants in `set` replaced, and finds its functions.
    pub fn load(source: &Source, set: &[(String, Value)], limits: Limits) -> Result<Self> {
        Self::load_for(source, &Options { set: set.to_vec(), ..Options::default() }, limits)
    }

    /// The same, with the constants and the optimisations of `options`.
    pub fn load_for(source: &Source, options: &Options, limits: Limits) -> Result<Self> {
        let loaded = Vm::load_with(source, &options.set, limits, compiler::accelerator(options));
        let loaded = loaded.and_then(|mut vm| {
            vm.set_foreign(options.foreign.clone());
            Self::new(source, vm)
        });
        let mut file = loaded.map_err(|error| error.in_source(source))?;
        if options.position {
            file.forget_inputs();
        }
        file.watch_for_heat(options);
        file.audit = Audit::of(&file.vm, file.moves.iter().chain(&file.result).chain(&file.score));
        Ok(file)
    }

    /// The same file, loaded afresh, for an audit to try calls on.
    pub(super) fn understudy(&self) -> Result<Self> {
        let loaded = self.vm.understudy().and_then(|vm| Self::new(&self.source, vm));
        let mut file = loaded.map_err(|error| error.in_source(&self.source))?;
        if !self.has_start() {
            file.forget_inputs();
        }
        Ok(file)
    }

    /// Drops `start`, if there is one, and all that takes its parameters.
    fn forget_inputs(&mut self) {
        if self.start.take().is_some() {
            (self.cases, self.claim, self.judge_input) = (None, None, None);
            self.marked.forget_inputs();
        }
    }

    fn new(source: &Source, vm: Vm) -> grundy_interpreter::Result<Self> {
        let find = |name| Hook::find(&vm, name);
        let moves = players(&vm)?;
        let (score, result) = (ending(&vm, "score", &moves)?, ending(&vm, "result", &moves)?);
        let file = Self {
            source: source.clone(),
            kind: Kind {
                partizan: moves[0].name != "moves",
                scoring: score.is_some() || mention(&vm, "Gain").is_some(),
                custom_result: result.is_some(),
            },
            uses_sums: mention(&vm, "Sum").is_some(),
            moves,
            start: find("start")?,
            result,
            score,
            cases: find("cases")?,
            claim: find("claim")?,
            judge_input: find("judge_input")?,
            marked: Marked::find(&vm)?,
            verdicts: verdicts(&vm)?,
            audit: None,
            vm,
        };
        file.moves.iter().chain(&file.start).try_for_each(Hook::require_named_parameters)?;
        if file.uses_sums {
            file.check_use_of_sums()?;
        }
        Ok(file)
    }

    fn check_use_of_sums(&self) -> grundy_interpreter::Result<()> {
        let line = mention(&self.vm, "Sum").map_or(0, |span| self.line(span));
        let note = format!("`Sum` is used on line {line}");
        let score = self.score.as_ref().map(|score| score.span);
        for (name, span) in
            [("Gain", mention(&self.vm, "Gain")), ("Again", mention(&self.vm, "Again")), ("score", score)]
        {
            if let Some(span) = span {
                return Err(moves::refused_with_sums(&format!("`{name}`")).at(span).note(note));
            }
        }
        match self.result.as_ref().and_then(|result| self.vm.program().reading_of_parameter(result.id)) {
            Some(span) => Err(Error::new("in a file that uses `Sum`, `result` may not read the position")
                .at(span)
                .note(note)
                .hint("a sum ends when all its parts have, so no one of them decides; keep the parts in one tuple instead")),
            None => Ok(()),
        }
    }
}

/// Where the file first uses `grundy`'s `name`.
fn mention(vm: &Vm, name: &str) -> Option<Span> {
    vm.program().mentions.iter().find(|(mentioned, _)| &**mentioned == name).map(|&(_, span)| span)
}

/// The function `result` or `score`, unless it is plainly a helper: the moves call it, and the solver could not.
fn ending(vm: &Vm, name: &'static str, moves: &[Hook; 2]) -> grundy_interpreter::Result<Option<Hook>> {
    let Some(hook) = Hook::find(vm, name)? else { return Ok(None) };
    let is_called = || vm.program().reach(moves.iter().map(|moves| moves.id)).contains(&hook.id);
    Ok((hook.takes(moves[0].parameters.len()) || !is_called()).then_some(hook))
}

/// The functions for Left's moves and for Right's.
fn players(vm: &Vm) -> grundy_interpreter::Result<[Hook; 2]> {
    if let Some(moves) = Hook::find(vm, "moves")? {
        return Ok([moves.clone(), moves]);
    }
    match (Hook::find(vm, "left")?, Hook::find(vm, "right")?) {
        (Some(left), Some(right)) if left.parameters.len() == right.parameters.len() => Ok([left, right]),
        (Some(left), Some(right)) => Err(Error::new(format!(
            "{} and {} take different positions",
            left.signature(),
            right.signature()
        ))
        .at(right.span)
        .hint("give both the same parameters")),
        (Some(lone), None) | (None, Some(lone)) => {
            let other = if lone.name == "left" { "right" } else { "left" };
            Err(Error::new(format!("the file defines `{}` but not `{other}`", lone.name)).at(lone.span).hint(
                format!(
                    "define `{other}` too, or name this function `moves` if both players have the same moves"
                ),
            ))
        }
        (None, None) => {
            let error = Error::new("the file defines no `moves` function");
            let near = vm
                .program()
                .globals
                .iter()
                .find_map(|global| global.bound_at.zip(suggestion(&global.name, ["moves"])));
            Err(match near {
                Some((span, hint)) => error.at(span).hint(hint),
                None => error.hint("write `def moves(n):` to yield each position that one move leads to, or define `left` and `right`"),
            })
        }
    }
}

fn verdicts(vm: &Vm) -> grundy_interpreter::Result<Option<Vec<String>>> {
    let (Some(verdicts), Some(span)) = (vm.global_named("VERDICTS"), definition(vm, "VERDICTS")) else {
        return Ok(None);
    };
    let word = |verdict: &Value| match verdict {
        Value::Str(text) => Some(text.to_string()),
        Value::Int(_) | Value::Bool(_) => Some(verdict.to_string()),
        _ => None,
    };
    let words = match verdicts.freeze() {
        Ok(Value::Tuple(items)) if matches!(items.len(), 2 | 3) => items.iter().map(word).collect(),
        _ => None,
    };
    words.map(Some).ok_or_else(|| {
        Error::new("`VERDICTS` must be a tuple of two or three strings")
            .at(span)
            .hint(r#"write what is printed when the first player wins, loses and draws, as in `VERDICTS = ("Alice", "Bob")`"#)
    })
}
