//! The functions of a rule file that a search calls.

use grundy_core::{Outcome, Side};
use grundy_interpreter::ir::FunctionId;
use grundy_interpreter::{Mutability, Object};
use grundy_keys::Sort;

use crate::abi::{Kind, Ty};
use crate::asm::Int;
use crate::emit::{Closure, Emitter, Flow, Val, Visit};
use crate::python::Arguments;

/// The functions of a rule file that a search calls, and what they mean.
#[derive(Debug)]
pub struct Hooks {
    /// Left's moves and Right's.
    pub moves: [Object; 2],
    /// The file's `result` or `score`.
    pub ending: Option<Object>,
    /// The file's `symmetries`.
    pub symmetries: Option<Object>,
    /// The class of the file's game.
    pub kind: grundy_core::Kind,
    /// The player with no move wins, whatever the file says.
    pub misere: bool,
    /// Whether the file uses `Sum`.
    pub uses_sums: bool,
    /// How many parameters a position has.
    pub parameters: usize,
    /// The defaults of the last of them, which a move may leave out.
    pub defaults: Vec<Object>,
    /// The first of them is used as a container, so a tuple of numbers is meant for it alone.
    pub is_first_a_container: bool,
    /// Where each of them is given lists and sets: for Left's moves, for Right's, for the ending and for `symmetries`.
    pub mutability: [Vec<Mutability>; 4],
}

impl Hooks {
    /// Generates `symmetries`, with `visit` at each image.
    pub(crate) fn each_image<'a>(
        &self,
        e: &mut Emitter<'a>,
        arguments: &[Val],
        visit: Visit<'_, 'a>,
    ) -> Flow {
        each_of(
            e,
            self.symmetries.as_ref().expect("only a file that has them is asked"),
            &self.mutability[3],
            None,
            arguments,
            visit,
        )
    }

    /// Below so many levels, no argument of the moves has a list or a set.
    pub(crate) fn mutable_levels(&self) -> u8 {
        self.mutability[..2].iter().flatten().map(|levels| levels.depth()).max().unwrap_or(0)
    }

    /// What the hooks are given for `position`.
    pub(crate) fn arguments(&self, e: &mut Emitter, position: &Val) -> Flow<Vec<Val>> {
        e.rule_out_tags(position)?;
        match self.parameters {
            1 => Ok(vec![position.clone()]),
            count => e.unpack(position.clone(), count, None),
        }
    }

    /// `position` with the defaults that it leaves out, if it evidently does.
    pub(crate) fn with_defaults(&self, e: &mut Emitter, position: &Val) -> Option<Val> {
        let is_tuple = position.kind() == Some(Kind::Tuple);
        let mut given = match position {
            Val::Row(row) if is_tuple && !self.is_first_a_container => row.items.clone(),
            Val::Row(row) if is_tuple && row.items.iter().all(|item| item.whole().is_some()) => {
                vec![position.clone()]
            }
            Val::Seq(items) if is_tuple && self.is_first_a_container && matches!(items.item, Ty::Int(_)) => {
                vec![position.clone()]
            }
            _ if position.whole().is_some() || position.kind() == Some(Kind::Str) => vec![position.clone()],
            _ => return None,
        };
        let missing =
            self.parameters.checked_sub(given.len()).filter(|&missing| missing > 0 && self.parameters > 1)?;
        let defaults = &self.defaults[self.defaults.len().checked_sub(missing)?..];
        for default in defaults {
            // To reset a parameter so is an error, which the interpreter reports.
            let (default, old) = (e.constants.val(default), e.given.get(given.len())?);
            match (&default, old) {
                (&Val::Int(default), &Val::Int(old)) | (&Val::Bool(default), &Val::Bool(old)) => {
                    let is_kept = e.asm.equal(default, old);
                    e.asm.require(is_kept);
                }
                (Val::None, Val::None) => {}
                _ => return None,
            }
            given.push(default);
        }
        Some(Val::row(Kind::Tuple, given))
    }

    /// Generates the hook of `side`, with `visit` at each of its moves.
    pub(crate) fn each_move<'a>(
        &self,
        e: &mut Emitter<'a>,
        side: Side,
        arguments: &[Val],
        visit: Visit<'_, 'a>,
    ) -> Flow {
        let normal_form = e.normal_forms.get(side as usize).copied().flatten();
        each_of(e, &self.moves[side as usize], &self.mutability[side as usize], normal_form, arguments, visit)
    }

    /// The outcome, from `LOSE` up, or the score, of the player who has no move.
    pub(crate) fn ending(&self, e: &mut Emitter, arguments: &[Val]) -> Flow<Int> {
        let hook = match &self.ending {
            _ if self.misere => return Ok((Outcome::Win as i64).into()),
            Some(hook) => e.constants.val(hook),
            None => return Ok(0.into()),
        };
        let ending = e.nested("ending", |e| {
            let arguments = e.thawed_arguments(arguments, &self.mutability[2])?;
            e.call(&hook, Arguments::of(arguments))
        })?;
        let ending = e.require_open(&ending, Sort::Int);
        let number = match ending.numbers().as_deref() {
            _ if self.kind.scoring => ending.whole(),
            Some(&[outcome]) if ending.kind() == Some(Kind::Outcome) => Some(outcome),
            _ => None,
        };
        number.ok_or_else(|| e.raise())
    }
}

/// Generates `hook`, with `visit` at each item that it gives.
fn each_of<'a>(
    e: &mut Emitter<'a>,
    hook: &Object,
    mutability: &[Mutability],
    normal_form: Option<FunctionId>,
    arguments: &[Val],
    visit: Visit<'_, 'a>,
) -> Flow {
    let (hook, arguments) = (e.constants.val(hook), e.thawed_arguments(arguments, mutability)?);
    e.given.clone_from(&arguments);
    let arguments = Arguments::of(arguments);
    let (hook, arguments) = e.unbound(&hook, &arguments).unwrap_or((hook, arguments));
    if let Some(closure) = e.inlinable(&hook)
        && let Some(parameters) = e.bind(&closure, &arguments)?
    {
        // A normal form that proved to be beyond the compiler gives way to the hook as it was written.
        let closure = match normal_form.filter(|function| !e.profile.interpreted.contains_key(function)) {
            Some(function) => Closure { function, ..Closure::clone(&closure) }.into(),
            None => closure,
        };
        return e.inline(&closure, parameters, Some(visit)).map(drop);
    }
    Err(e.deoptimise("it is not a plain function"))
}
