//! `"{}".format(x)` and `"%s" % x`, where the template is a constant with plain fields.

use grundy_interpreter::ir::BinaryOp;

use crate::abi::Kind;
use crate::emit::{Emitter, Flow, Val};

impl Emitter<'_> {
    /// `template.format(*fields)`.
    pub fn filled_template(&mut self, template: &Val, fields: &[Val]) -> Flow<Option<Val>> {
        let Some(template) = template.text() else { return Ok(None) };
        let pieces = Vec::from_iter(template.split("{}"));
        if pieces.iter().any(|piece| piece.contains(['{', '}'])) {
            return Ok(None);
        }
        self.interleaved(&pieces, fields)
    }

    /// `template % operand`.
    pub fn interpolated(&mut self, template: &Val, operand: &Val) -> Flow<Option<Val>> {
        let Some(template) = template.text() else { return Ok(None) };
        let fields = match operand {
            Val::Row(row) if row.kind == Kind::Tuple => row.items.clone(),
            _ => vec![operand.clone()],
        };
        let mut pieces = Vec::from_iter(template.split('%'));
        for (piece, field) in pieces.iter_mut().skip(1).zip(&fields) {
            let letters: &[char] = if matches!(field, Val::Int(_)) { &['s', 'd'] } else { &['s'] };
            let Some(rest) = piece.strip_prefix(letters) else { return Ok(None) };
            *piece = rest;
        }
        self.interleaved(&pieces, &fields)
    }

    /// The `pieces` with one of the `fields` between each two, if those are strings and integers.
    fn interleaved(&mut self, pieces: &[&str], fields: &[Val]) -> Flow<Option<Val>> {
        let is_plain = |field: &Val| matches!(field, Val::Int(_)) || field.kind() == Some(Kind::Str);
        if pieces.len() != fields.len() + 1 || !fields.iter().all(is_plain) || self.is_generic() {
            return Ok(None);
        }
        let mut text = Val::string(pieces[0]);
        for (field, piece) in fields.iter().zip(&pieces[1..]) {
            let field = if let Val::Int(n) = *field { self.numeral::<10>(n) } else { field.clone() };
            text = self.binary(BinaryOp::Add, &text, &field)?;
            text = self.binary(BinaryOp::Add, &text, &Val::string(piece))?;
        }
        Ok(Some(text))
    }
}
