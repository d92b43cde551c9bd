//! Values that override constants, those that closures hold, and the errors for variables that have no value.

use grundy_core::Value;

use super::{Vm, state};
use crate::bytecode::{Code, Home, homes_around};
use crate::object::count_state_change;
use crate::{Closure, Error, Object, Result, library, suggestion};

impl Vm {
    /// The values of the variables around `closure`, by their depths and slots, if no code can assign them again.
    pub fn captured_by(&self, closure: &Closure) -> Option<Vec<((u32, u32), Object)>> {
        let value = |Home { depth, slot, hops, cell }| {
            let scope = (0..hops).fold(closure.scope.as_ref(), |scope, _| scope?.parent.as_ref())?;
            let object = scope.cells.borrow().get(cell)?.clone();
            (!matches!(object, Object::Unbound)).then_some(((depth, slot), object))
        };
        Some(homes_around(&self.program, closure.id())?.into_iter().filter_map(value).collect())
    }

    pub(super) fn store_global(&mut self, index: u32, value: &Object) -> Result<()> {
        if self.is_loaded {
            count_state_change();
            state::join(value);
            self.globals[index as usize] = value.copy();
            return Ok(());
        }
        self.globals[index as usize] = match self.overrides.iter().find(|(set, _)| *set == index) {
            Some((_, given)) => self.in_place_of(value, given.clone())?,
            None => value.copy(),
        };
        Ok(())
    }

    /// An override in the type of the value that it replaces, since a command line cannot say `list` or `set`.
    fn in_place_of(&mut self, original: &Object, given: Value) -> Result<Object> {
        let items = given.items().unwrap_or(std::slice::from_ref(&given)).iter().map(Object::from);
        Ok(match (original, &given) {
            (Object::Function(_) | Object::Cached(_), _) => {
                return Err(Error::new("a function cannot be set").hint("only constants can be"));
            }
            (Object::Str(_), Value::Int(n)) => Object::str(n.to_string()),
            (_, Value::None | Value::Str(_)) => Object::from(&given),
            (Object::List(_), _) => Object::list(items),
            (Object::Tuple(_), _) => Object::tuple(items),
            (Object::Set(_), _) => Object::set(items)?,
            (Object::FrozenSet(_), _) => Object::frozenset(items)?,
            _ => Object::from(&given),
        })
    }

    #[cold]
    pub(super) fn unbound(&self, name: &str) -> Error {
        if let Some(error) = self.program.unavailable(name) {
            return error;
        }
        let error = error!(UnboundLocalError, "`{name}` is read before it has a value");
        error.or_hint(
            self.global_index(name)
                .map(|_| format!("to assign the module's `{name}` here, declare `global {name}`")),
        )
    }

    #[cold]
    pub(super) fn undefined(&self, index: u32, code: &Code) -> Error {
        let name = &*self.program.globals[index as usize].name;
        if let Some(error) = self.refusal_to_read(index) {
            return error;
        }
        let globals = self
            .program
            .globals
            .iter()
            .filter(|global| global.bound_at.is_some())
            .map(|global| &*global.name);
        let locals = self.program.functions[code.id].locals.iter().map(|local| &**local);
        let known = globals.chain(locals).chain(library::built_in_names());
        if let Some(error) = self.program.unavailable("*") {
            return error.note(format!("`{name}` is not defined, and may be one of its names"));
        }
        error!(NameError, "name '{name}' is not defined")
            .or_hint(library::hint_for_name(name))
            .or_hint(suggestion(name, known))
    }
}
