//! Module-level `defaultdict`s that the functions only index, as they do the lists of a graph.
//!
//! Reading a missing key stores it, but nothing can tell that it has. So that need not count as a change.

use std::rc::Rc;

use super::Vm;
use crate::ir::{Expr, ExprKind, Variable};
use crate::{Node, Object};

impl Vm {
    /// Declares each such dictionary [total](crate::Dict::default_value), once the module has run.
    pub(super) fn find_total_dictionaries(&self) {
        for (index, global) in (0..).zip(&self.globals) {
            if let Object::Dict(dict) = global
                && dict.has_plain_factory()
                && Rc::strong_count(dict) == 1
                && self.is_only_indexed(index)
            {
                dict.declare_total();
            }
        }
    }

    fn is_only_indexed(&self, global: u32) -> bool {
        let is_it =
            |expr: &Expr| matches!(expr.kind, ExprKind::Variable(Variable::Global(own)) if own == global);
        let (mut uses, mut indexings) = (0, 0);
        for function in 1..self.program.functions.len() {
            self.program.walk(function, &mut |node| match node {
                Node::Expr(expr) | Node::Change(expr) if is_it(expr) => uses += 1,
                Node::Expr(Expr { kind: ExprKind::Item { of, .. }, .. }) if is_it(of) => indexings += 1,
                _ => {}
            });
        }
        uses == indexings
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::{Limits, Source};

    use super::*;

    /// Whether a watched `G` is touched after each call of a function with this `body`, on the keys 1 and 2.
    fn touches(body: &str) -> [bool; 2] {
        let text = format!("from collections import *\nG = defaultdict(list)\ndef f(k):\n    {body}");
        let mut vm = Vm::load(&Source::new("test.py", text), &[], Limits::default()).unwrap();
        let [graph, f] = ["G", "f"].map(|name| vm.global(vm.global_index(name).unwrap()).unwrap());
        graph.watch();
        [1, 2].map(|key| {
            vm.call(&f, &[Object::Int(key)], &[]).unwrap();
            graph.touched()
        })
    }

    #[test]
    fn a_default_is_a_change_only_if_it_can_be_seen() {
        assert_eq!(touches("return G[k]"), [false, false]);
        assert_eq!(touches("if len(G[1]) < k - 1: G[1].append(k)"), [false, true]);
        assert_eq!(touches("return G[k], 5 in G"), [true, true]);
    }
}
