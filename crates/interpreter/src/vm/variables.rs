//! Settings that replace constants, and the errors for variables that have no value.

use grundy_core::Value;

use super::Vm;
use crate::bytecode::Code;
use crate::{Error, Object, Result, library, suggestion};

impl Vm {
    pub(super) fn store_global(&mut self, index: u32, value: &Object) -> Result<()> {
        self.globals[index as usize] = match self.settings.iter().find(|(set, _)| *set == index) {
            Some((_, setting)) => self.in_place_of(value, setting.clone())?,
            None => value.copy(),
        };
        Ok(())
    }

    /// A setting in the type of the value that it replaces, since a command line cannot say `list` or `set`.
    fn in_place_of(&mut self, original: &Object, setting: Value) -> Result<Object> {
        let items = setting.items().unwrap_or(std::slice::from_ref(&setting)).iter().map(Object::from);
        Ok(match (original, &setting) {
            (Object::Function(_) | Object::Cached(_), _) => {
                return Err(Error::new("a function cannot be set").hint("only constants can be"));
            }
            (Object::Str(_), Value::Int(n)) => Object::str(n.to_string()),
            (_, Value::None | Value::Str(_)) => Object::from(&setting),
            (Object::List(_), _) => Object::list(items),
            (Object::Tuple(_), _) => Object::tuple(items),
            (Object::Set(_), _) => Object::set(items)?,
            (Object::FrozenSet(_), _) => Object::frozenset(items)?,
            _ => Object::from(&setting),
        })
    }

    #[cold]
    pub(super) fn unbound(&self, name: &str) -> Error {
        let error = error!(UnboundLocalError, "`{name}` is read before it has a value");
        error.or_hint(
            self.global_index(name)
                .map(|_| format!("to assign the module's `{name}` here, declare `global {name}`")),
        )
    }

    #[cold]
    pub(super) fn undefined(&self, index: u32, code: &Code) -> Error {
        let name = &*self.program.globals[index as usize].name;
        let globals = self
            .program
            .globals
            .iter()
            .filter(|global| global.bound_at.is_some())
            .map(|global| &*global.name);
        let locals = self.program.functions[code.id].locals.iter().map(|local| &**local);
        let known = globals.chain(locals).chain(library::built_in_names());
        error!(NameError, "name '{name}' is not defined")
            .or_hint(library::hint_for_name(name))
            .or_hint(suggestion(name, known))
    }
}
