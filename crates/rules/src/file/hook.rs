//! One of the functions that the solver looks for, and how a value becomes its arguments.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use grundy_core::Value;
use grundy_interpreter::ir::{FunctionId, ParameterKind, Span};
use grundy_interpreter::{Error, Mutability, Object, Result, Vm};

use super::usage::{Usage, usage};
use super::{definition, describe};
use crate::compiler::HotFunction;

/// A function with a meaning in rule files. It is cheap to clone.
#[derive(Clone)]
pub struct Hook(Rc<Signature>);

pub struct Signature {
    pub name: &'static str,
    pub function: Object,
    /// The definition under any `cache` or `partial`.
    pub id: FunctionId,
    pub span: Span,
    /// The parameters that are given by position.
    pub parameters: Vec<String>,
    pub annotations: Vec<String>,
    defaults: Vec<Option<Object>>,
    usages: Vec<Usage>,
    /// For each parameter that is used as a record, the tag of its class and the number of its fields.
    records: Vec<Option<(Value, usize)>>,
    /// It has a `*rest` parameter.
    open: bool,
    /// What runs it in place of the interpreter, once it is hot.
    pub hot: RefCell<Option<Box<dyn HotFunction>>>,
}

impl Deref for Hook {
    type Target = Signature;

    fn deref(&self) -> &Signature {
        &self.0
    }
}

impl Hook {
    /// The function called `name`, if the file has that name.
    pub fn find(vm: &Vm, name: &'static str) -> Result<Option<Self>> {
        if let Some(error) = vm.lost_definition(name) {
            return Err(error);
        }
        let (Some(function), Some(bound_at)) = (vm.global_named(name), definition(vm, name)) else {
            return Ok(None);
        };
        Self::of(vm, name, function, bound_at).map(Some)
    }

    /// `function` as the hook `name`, which the file binds at `bound_at`.
    pub fn of(vm: &Vm, name: &'static str, function: Object, bound_at: Span) -> Result<Self> {
        let (mut inner, mut supplied, mut keywords) = (&function, 0, Vec::new());
        let closure = loop {
            inner = match inner {
                Object::Function(closure) => break closure,
                Object::Cached(cached) => &cached.function,
                Object::Bound(bound) => {
                    supplied += bound.arguments.len();
                    keywords.extend(bound.keywords.iter().map(|(name, _)| name));
                    &bound.function
                }
                _ => {
                    return Err(Error::new(format!(
                        "`{name}` must be a function of this file, but is {}",
                        describe(inner)
                    ))
                    .at(bound_at)
                    .hint(format!(
                        "the solver calls `{name}`; if this is something else, give it another name"
                    )));
                }
            };
        };
        let defined = &vm.program().functions[closure.id()];
        let by_position = |kind| matches!(kind, ParameterKind::Ordinary | ParameterKind::PositionalOnly);
        let slots = (supplied..defined.parameters.len()).take_while(|&slot| {
            by_position(defined.parameters[slot].kind) && !keywords.contains(&&defined.locals[slot])
        });
        let usages: Vec<Usage> = slots.clone().map(|slot| usage(vm, closure.id(), slot)).collect();
        let record = |(slot, usage): (usize, &Usage)| {
            record_for(vm, defined.parameters[slot].annotation.as_deref(), usage)
        };
        Ok(Self(Rc::new(Signature {
            records: slots.clone().zip(&usages).map(record).collect(),
            usages,
            hot: RefCell::default(),
            name,
            id: closure.id(),
            span: if &*defined.name == name { defined.span } else { bound_at },
            parameters: slots.clone().map(|slot| defined.locals[slot].to_string()).collect(),
            annotations: slots
                .clone()
                .map(|slot| defined.parameters[slot].annotation.as_deref().unwrap_or_default().into())
                .collect(),
            defaults: slots.map(|slot| closure.default(slot).cloned()).collect(),
            open: defined.parameters.iter().any(|parameter| parameter.kind == ParameterKind::Rest),
            // The solver keeps answers itself, and a cached generator would be used up after its first call.
            function: if let Object::Cached(cached) = &function { &cached.function } else { &function }
                .clone(),
        })))
    }

    /// Whether it can be called on a position of `arity` parameters.
    pub fn takes(&self, arity: usize) -> bool {
        self.defaults.iter().filter(|default| default.is_none()).count() <= arity
    }

    /// Fails unless the parameters say what a position or an input is made of.
    pub fn require_named_parameters(&self) -> Result<()> {
        let name = self.name;
        if self.open {
            return Err(Error::new(format!("`{name}` may not have a starred parameter"))
                .at(self.span)
                .hint(format!("for any number of piles, take one tuple: `def {name}(piles):`")));
        }
        if self.parameters.is_empty() && name != "start" {
            return Err(Error::new(format!("`{name}` has no parameters"))
                .at(self.span)
                .hint(format!("its parameters are the position: `def {name}(n):`")));
        }
        Ok(())
    }

    /// As in `` `moves(a, b)` ``.
    pub fn signature(&self) -> String {
        format!("`{}({})`", self.name, self.parameters.join(", "))
    }

    /// As in `moves(a=3, b=5)`.
    pub fn call_text(&self, given: &Value) -> String {
        let values = given.arguments(self.parameters.len());
        let arguments: Vec<String> = if values.len() == self.parameters.len() {
            self.parameters.iter().zip(values).map(|(name, value)| format!("{name}={value}")).collect()
        } else {
            values.iter().map(Value::to_string).collect()
        };
        format!("{}({})", self.name, arguments.join(", "))
    }

    /// Makes `value` a full set of arguments, with defaults for those left out. `origin` starts the
    /// clause that says where a wrong value came from.
    pub fn fit(&self, value: Value, origin: &str) -> Result<Value> {
        let arity = self.parameters.len();
        let value = match value.as_record() {
            Some(record) if arity > 1 && self.records[0].is_none() => {
                Value::tuple(record.fields.iter().cloned())
            }
            _ => value,
        };
        let given = if self.is_first_argument(&value) {
            std::slice::from_ref(&value)
        } else {
            value.arguments(arity)
        };
        if given.len() == arity {
            return Ok(self.with_records(value));
        }
        let defaults = self.defaults.get(given.len()..);
        let rest: Option<Vec<Value>> =
            defaults.and_then(|rest| rest.iter().map(|default| default.as_ref()?.freeze().ok()).collect());
        rest.map(|rest| self.with_records(Value::tuple(given.iter().cloned().chain(rest)))).ok_or_else(|| {
            Error::new(format!("{} takes {arity} values, but {origin} {value}", self.signature()))
                .hint(format!("give one value for each parameter: `({})`", self.parameters.join(", ")))
        })
    }

    /// Whether `value` is meant for the first parameter alone, with defaults for the rest. Where the function takes
    /// a tuple there, as in `moves(piles, most=9)`, `(1, 2)` is that tuple and `((1, 2), 3)` is both.
    pub fn is_first_argument(&self, value: &Value) -> bool {
        let [_, Some(default), ..] = &self.defaults[..] else { return false };
        match value {
            _ if value.as_record().is_some() => true,
            Value::Tuple(items) if self.is_first_a_container() => match &items[..] {
                [first, second, ..] if items.len() <= self.parameters.len() => {
                    let is_single = |value: &Value| value.items().is_none();
                    let is_text = |value: &Value| matches!(value, Value::Str(_));
                    let default = default.freeze().unwrap_or(Value::None);
                    let is_unlike_default =
                        !is_single(second) && is_single(&default) && default != Value::None;
                    matches!(first, Value::Int(_) | Value::Big(_) | Value::Bool(_))
                        || is_unlike_default
                        || (is_text(second) && matches!(default, Value::Int(_)))
                }
                _ => true,
            },
            Value::Tuple(_) => false,
            _ => true,
        }
    }

    pub fn is_first_a_container(&self) -> bool {
        self.usages.first().is_some_and(|usage| usage.is_container)
    }

    /// The default of each parameter, where it has one that a position can hold.
    pub fn defaults(&self) -> impl Iterator<Item = Option<Value>> {
        self.defaults.iter().map(|default| default.as_ref()?.freeze().ok())
    }

    /// Whether it is given lists, sets or records in place of any plain tuple or frozenset.
    pub fn thaws_arguments(&self) -> bool {
        self.mutability().any(Mutability::is_any) || self.records.iter().any(Option::is_some)
    }

    /// Where each parameter needs lists and sets.
    pub fn mutability(&self) -> impl Iterator<Item = Mutability> {
        self.usages.iter().map(|usage| usage.mutability)
    }

    /// The arguments in `value`, with a record for each plain tuple that is used as one, as a typed input is.
    fn with_records(&self, value: Value) -> Value {
        if self.records.iter().all(Option::is_none) {
            return value;
        }
        let arguments = value.arguments(self.parameters.len()).iter().enumerate();
        Value::from_arguments(
            arguments
                .map(|(place, argument)| self.as_record(place, argument).unwrap_or(argument.clone()))
                .collect(),
        )
    }

    fn as_record(&self, place: usize, argument: &Value) -> Option<Value> {
        let (tag, count) = self.records.get(place)?.as_ref().filter(|_| argument.as_record().is_none())?;
        let fields = argument.arguments(*count);
        (fields.len() == *count).then(|| Value::tuple([tag].into_iter().chain(fields).cloned()))
    }

    /// Calls it on a position or an input that has `arity` parameters.
    pub fn call(&self, vm: &mut Vm, given: &Value, arity: usize) -> Result<Object> {
        let arguments = self.arguments(vm, given, arity, true)?;
        vm.call(&self.function, &arguments, &[]).map_err(|error| error.at(self.span))
    }

    /// What it is called with. Unless it is to `thaw` them, they have no lists or sets.
    pub fn arguments(&self, vm: &Vm, given: &Value, arity: usize, thaw: bool) -> Result<Vec<Object>> {
        let values = match self.parameters.len() {
            _ if self.open => given.arguments(arity),
            0 if self.name != "cases" => &[],
            count => given.arguments(count),
        };
        let fits =
            self.defaults.get(values.len()..).map_or(self.open, |rest| rest.iter().all(Option::is_some));
        if !fits {
            let (count, s) = (values.len(), if values.len() == 1 { "" } else { "s" });
            let hint = match self.name {
                "cases" => "write `def cases(size):`",
                "show_moves" => "give it the parameters of the moves; in a partizan game, first `is_left`",
                "judge_accepts" => "give it the output, and then the parameters of an input",
                "claim" | "judge_input" | "judge_output" | "valid" | "features" => {
                    "give it the parameters of `start`, or of `moves` if there is no `start`"
                }
                _ => "give it the parameters of `moves`; if this is a helper, rename it",
            };
            return Err(Error::new(format!("{} is called with {count} argument{s}", self.signature()))
                .at(self.span)
                .hint(hint));
        }
        let argument = |(place, value)| {
            let usage: Option<&Usage> = self.usages.get(place).filter(|_| thaw);
            let mutability = usage.map_or(Mutability::NONE, |usage| usage.mutability);
            vm.thaw(self.as_record(place, value).as_ref().unwrap_or(value), mutability)
        };
        Ok(values.iter().enumerate().map(argument).collect())
    }
}

/// The tag and the number of fields of the one class that a parameter is annotated with, or has the attributes of.
fn record_for(vm: &Vm, annotation: Option<&str>, usage: &Usage) -> Option<(Value, usize)> {
    let mut fitting = vm.record_classes().filter(|class| match annotation {
        Some(annotation) => annotation.trim_matches(['"', '\'']) == class.name,
        None => {
            let has = |name: &String| {
                class.member(name).is_some() || class.field_names().any(|field| field == name)
            };
            !usage.attributes.is_empty() && usage.attributes.iter().all(has)
        }
    });
    let class = fitting.next().filter(|_| fitting.next().is_none())?;
    Some((class.tag()?, class.field_names().count()))
}
