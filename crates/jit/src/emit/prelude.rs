//! Functions in Python that belong to the compiler, and not to the rule file.

use std::rc::Rc;

use grundy_core::Source;
use grundy_interpreter::ir::{ExprKind, FunctionId, Program, StmtKind};
use grundy_interpreter::lower;
use hashbrown::HashMap;

#[derive(Debug)]
pub struct Prelude {
    pub program: Program,
    pub functions: HashMap<Rc<str>, FunctionId>,
}

impl Prelude {
    pub fn new(text: &str) -> Self {
        let program = lower(&Source::new("prelude.py", text)).expect("the prelude is sound");
        let defined = program.functions[0].body.iter().filter_map(|statement| match &statement.kind {
            StmtKind::Assign { value, .. } if let ExprKind::Function(id) = value.kind => {
                Some((program.functions[id].name.clone(), id))
            }
            _ => None,
        });
        Self { functions: defined.collect(), program }
    }
}
