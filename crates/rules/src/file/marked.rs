//! The functions that count only under `@hook`, since a file may have helpers of the same names.

use std::ops::ControlFlow;

use grundy_core::{Result, Value};
use grundy_interpreter::ir::Span;
use grundy_interpreter::{Error, Object, Vm, suggestion};

use super::{Hook, RuleFile, definition, describe, must_return};
use crate::Acceptance;

const NAMES: [&str; 7] =
    ["valid", "features", "symmetries", "show", "show_moves", "judge_output", "judge_accepts"];
/// These count without `@hook`, which does them no harm.
const UNMARKED_NAMES: [&str; 9] =
    ["moves", "left", "right", "start", "result", "score", "cases", "claim", "judge_input"];

pub struct Marked {
    pub valid: Option<Hook>,
    pub features: Option<Hook>,
    pub show: Option<Hook>,
    pub show_moves: Option<Hook>,
    condition: Option<Hook>,
    pub symmetries: Option<Hook>,
    judge_output: Option<Hook>,
    judge_accepts: Option<Hook>,
}

impl Marked {
    /// Drops the file's own hooks that take the parameters of `start`.
    pub fn forget_inputs(&mut self) {
        (self.valid, self.features, self.judge_output, self.judge_accepts) = (None, None, None, None);
    }

    /// Those that are asked about one input after another.
    pub fn questions(&self) -> impl Iterator<Item = &Hook> {
        [&self.valid, &self.condition, &self.judge_output].into_iter().flatten()
    }

    pub fn find(vm: &Vm) -> grundy_interpreter::Result<Self> {
        let marked = vm.hooks().iter().map(|function| identify(vm, function));
        let marked = marked.collect::<grundy_interpreter::Result<Vec<_>>>()?;
        let named = |name| marked.iter().rfind(|hook| hook.name == name).cloned();
        Ok(Self {
            valid: named("valid"),
            features: named("features"),
            show: named("show"),
            show_moves: named("show_moves"),
            condition: Hook::find(vm, RuleFile::CONDITION)?,
            symmetries: named("symmetries"),
            judge_output: named("judge_output"),
            judge_accepts: named("judge_accepts"),
        })
    }
}

/// The hook that `function` is: by the name in its `def`, or under another decorator by the name that holds it.
fn identify(vm: &Vm, function: &Object) -> grundy_interpreter::Result<Hook> {
    let id = Hook::of(vm, "hook", function.clone(), Span::default())?.id;
    let defined = &vm.program().functions[id];
    let known = || NAMES.into_iter().chain(UNMARKED_NAMES);
    let holds_it = |name: &&str| match (vm.global_named(name), function) {
        (Some(Object::Function(held)), Object::Function(marked)) => std::rc::Rc::ptr_eq(&held, marked),
        (Some(Object::Bound(held)), Object::Bound(marked)) => std::rc::Rc::ptr_eq(&held, marked),
        _ => false,
    };
    match known().find(|name| **name == *defined.name).or_else(|| known().find(holds_it)) {
        Some(name) => Hook::of(vm, name, function.clone(), definition(vm, name).unwrap_or(defined.span)),
        None => Err(Error::new(format!("`{}` is not the name of a hook", defined.name))
            .at(defined.span)
            .or_hint(suggestion(&defined.name, known()))
            .hint(format!("`@hook` goes before {}; a helper needs no mark", NAMES.join(", ")))),
    }
}

impl RuleFile {
    /// The name of a function that narrows [`valid`](Self::valid) further. A tool appends it to a file.
    pub const CONDITION: &str = "__where__";

    /// Whether the file says which inputs are valid.
    pub fn has_valid(&self) -> bool {
        self.valid_hooks().next().is_some()
    }

    /// The functions that must all be true of a valid input.
    pub fn valid_hooks(&self) -> impl Iterator<Item = Object> {
        self.marked.valid.iter().chain(&self.marked.condition).map(|hook| hook.function.clone())
    }

    /// The file's `symmetries`.
    pub fn symmetries_hook(&self) -> Option<Object> {
        self.marked.symmetries.as_ref().map(|hook| hook.function.clone())
    }

    /// Whether the file defines `features`.
    pub fn has_features(&self) -> bool {
        self.marked.features.is_some()
    }

    /// Whether the file defines `judge_output`.
    pub fn has_judge_output(&self) -> bool {
        self.marked.judge_output.is_some()
    }

    /// Whether the file defines `judge_accepts`.
    pub fn has_judge_accepts(&self) -> bool {
        self.marked.judge_accepts.is_some()
    }

    /// Whether `judge_accepts` is given lists or records for the tuples in an input.
    pub fn judge_thaws_arguments(&self) -> bool {
        self.marked.judge_accepts.iter().any(Hook::thaws_arguments)
    }

    /// Whether the problem allows `input`. All inputs are valid unless the file says otherwise.
    pub fn valid(&mut self, input: &Value) -> Result<bool> {
        let given = (input, self.parameters().len());
        let truth = |_: &mut Self, answer: Object| match answer {
            Object::None | Object::Iterator(_) => Err(must_return("valid", "a bool", &answer)),
            _ => Ok(answer.truth()),
        };
        if self.marked.valid.is_some() && !self.ask("valid", |file| &file.marked.valid, given, truth)? {
            return Ok(false);
        }
        Ok(self.marked.condition.is_none()
            || self.ask(
                Self::CONDITION,
                |file| &file.marked.condition,
                given,
                |_, answer| Ok(answer.truth()),
            )?)
    }

    /// The file's `features` of `input`, in its order; none if it has no such function.
    pub fn features(&mut self, input: &Value) -> Result<Vec<(String, Value)>> {
        if !self.has_features() {
            return Ok(Vec::new());
        }
        self.ask(
            "features",
            |file| &file.marked.features,
            (input, self.parameters().len()),
            |_, answer| {
                let Object::Dict(entries) = &answer else {
                    return Err(must_return("features", "a dictionary", &answer)
                        .hint(r#"name each feature, as in `return {"odd": sum(x % 2 for x in piles)}`"#));
                };
                entries.borrow().iter().map(|(name, value)| feature(name, value)).collect()
            },
        )
    }

    /// The positions that the file says play as `part` does; none if it has no `symmetries`.
    pub fn symmetries(&mut self, part: &Value) -> Result<Vec<Value>> {
        let Some(hook) = self.marked.symmetries.clone() else { return Ok(Vec::new()) };
        let mut images = Vec::new();
        self.each(&hook, part, self.position_parameters().len(), |file, image| {
            let image = image.freeze().and_then(|image| file.moves[0].fit(image, "`symmetries` yields"));
            images.push(image.map_err(|error| file.failure(error, &hook, part))?);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(images)
    }

    /// The text that a right solution prints for `input`.
    pub(crate) fn judge_output(&mut self, input: &Value) -> Result<String> {
        let given = (input, self.parameters().len());
        self.ask(
            "judge_output",
            |file| &file.marked.judge_output,
            given,
            |file, text| match &text {
                Object::Str(text) => Ok(text.to_string()),
                Object::Int(_) | Object::Big(_) => file.vm.repr(&text),
                _ => Err(must_return("judge_output", "a string", &text)
                    .hint(r#"return what is printed, as in `return "Yes" if wins(n) else "No"`"#)),
            },
        )
    }

    /// Whether `output` is a right answer for `input`.
    pub(crate) fn judge_accepts(&mut self, output: &str, input: &Value) -> Result<Acceptance> {
        let Some(hook) = self.marked.judge_accepts.clone() else {
            return Err(self.error_at("judge_accepts", "the file has no `judge_accepts` function", None));
        };
        let arguments = [&[output.into()], input.arguments(self.parameters().len())].concat();
        let arity = arguments.len();
        let given = Value::from_arguments(arguments);
        match hook.call(&mut self.vm, &given, arity) {
            Ok(answer @ (Object::None | Object::Str(_) | Object::Iterator(_))) => {
                Err(self.failure(must_return("judge_accepts", "a bool", &answer), &hook, &given))
            }
            Ok(answer) if answer.truth() => Ok(Acceptance::Accepted),
            Ok(_) => Ok(Acceptance::Rejected),
            // These are what reading a malformed answer raises.
            Err(error) if matches!(error.kind(), Some("ValueError" | "IndexError" | "KeyError")) => {
                Ok(Acceptance::Unreadable(error.to_string()))
            }
            Err(error) => Err(self.failure(error, &hook, &given)),
        }
    }
}

fn feature(name: &Object, value: &Object) -> grundy_interpreter::Result<(String, Value)> {
    match (name, value) {
        (Object::Str(name), Object::Int(_) | Object::Big(_) | Object::Bool(_)) => {
            Ok((name.to_string(), value.freeze()?))
        }
        _ => Err(Error::new(format!(
            "`features` must name integers or bools, but has {}: {}",
            describe(name),
            describe(value)
        ))),
    }
}
