//! From source text to the tree in [`ir`](crate::ir). Only this module sees the parser's types.

mod expressions;
mod parse;
mod patterns;
mod scopes;
mod statements;

use ruff_python_ast as ast;
use ruff_text_size::Ranged;
use scopes::Names;

use crate::ir::{Function, FunctionId, MAX_DEPTH, Parameter, Program, Span, Stmt};
use crate::{Error, Result, Source, deep};

/// Parses `source` and resolves its names, or refuses it with the place and the cause.
pub fn lower(source: &Source) -> Result<Program> {
    // The parser's tree is walked and dropped by recursion, as deep as `parse` lets it be.
    stacker::maybe_grow(1 << 20, 8 << 20, || {
        let module = parse::module(source.text())?;
        let mut lowering =
            Lowering { text: source.text(), functions: Vec::new(), names: Names::default(), depth: 0 };
        let head = Head { name: "<module>", span: Span::default(), parameters: Vec::new() };
        lowering.function(head, scopes::Scope::default(), |this| this.block(&module.body))?;
        let (globals, mentions) = lowering.names.finish()?;
        Ok(Program {
            functions: lowering.functions.into_iter().flatten().collect(),
            globals,
            docstring: docstring(&module.body),
            mentions,
        })
    })
}

struct Lowering<'a> {
    text: &'a str,
    /// A function has its place from its start, and is put there at its end.
    functions: Vec<Option<Function>>,
    names: Names<'a>,
    depth: usize,
}

/// What is known of a function before its body.
struct Head<'a> {
    name: &'a str,
    span: Span,
    parameters: Vec<Parameter>,
}

impl<'a> Lowering<'a> {
    fn function(
        &mut self,
        head: Head,
        scope: scopes::Scope<'a>,
        body: impl FnOnce(&mut Self) -> Result<Vec<Stmt>>,
    ) -> Result<FunctionId> {
        let id = self.functions.len();
        self.functions.push(None);
        self.names.enter(id, scope)?;
        let body = body(self)?;
        let (locals, is_generator) = self.names.leave();
        let Head { name, span, parameters } = head;
        self.functions[id] =
            Some(Function { name: name.into(), span, parameters, locals, is_generator, body });
        Ok(id)
    }

    /// Lowers a node one level further into the tree. Errors without a place get this node's.
    fn nested<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        let result = if self.depth > MAX_DEPTH { Err(parse::too_deep()) } else { deep(|| lower(self)) };
        self.depth -= 1;
        result.map_err(|error| error.at(span))
    }
}

fn span(node: &impl Ranged) -> Span {
    Span { start: node.start().into(), end: node.end().into() }
}

fn refusal(what: &str, instead: &str) -> Error {
    Error::new(format!("{what} not supported in rule files")).hint(instead)
}

fn docstring(body: &[ast::Stmt]) -> Option<String> {
    let text = body.first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str();
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines: Vec<&str> = text.lines().map(|line| line[indent(line).min(margin)..].trim_end()).collect();
    Some(lines.join("\n").trim().to_owned())
}
