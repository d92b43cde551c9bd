//! Positions to keys and back, in generated code.

mod items;
mod pack;
mod ranks;
mod unpack;

use grundy_keys::{Field, Form};
pub use items::retry_with_slow_key;
use unpack::{Letters, Unpacked, Unpacker};
pub use unpack::{Split, codes};

use crate::asm::Int;
use crate::emit::{Emitter, Flow, Val};

/// The layout of keys that code is compiled for.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub field: &'a Field,
    /// Whether a key is the position's code itself, rather than the number of its stream.
    pub is_direct: bool,
}

/// A position that has been unpacked, and the means to pack those that its moves lead to.
#[derive(Debug)]
pub struct Packer<'a> {
    layout: Layout<'a>,
    parent: Unpacked,
    letters: Letters,
}

impl<'a> Packer<'a> {
    /// Unpacks the position that the code is given: its key, or else the address of its stream.
    pub fn new(e: &mut Emitter, layout: Layout<'a>, input: Int, split: Option<Split>) -> Flow<Self> {
        let (unpacker, field) = (Unpacker::default(), layout.field);
        let parent = match &field.form {
            _ if !layout.is_direct => unpacker.read_stream(e, field, input)?.0,
            Form::Row(container, fields) => {
                let code = input.assuming(codes(field), &mut e.asm);
                unpacker.unpack_row(e, *container, fields, code, split)?
            }
            _ => unpacker.unpack_code(e, field, input)?,
        };
        Ok(Self { layout, parent, letters: unpacker.letters.take() })
    }

    pub fn position(&self) -> &Val {
        &self.parent.val
    }
}
