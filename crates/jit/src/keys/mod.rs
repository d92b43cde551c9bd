//! Positions to keys and back, in generated code.

mod derived;
mod items;
mod pack;
mod ranks;
mod tape;
mod unpack;

use std::mem::offset_of;

use grundy_keys::{Form, Layout, Scheme};
pub use items::retry_with_slow_key;
use unpack::{Letters, Unpacked, Unpacker};
pub use unpack::{Split, codes};

use crate::abi::Context;
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Label, Val};

/// A key, or another word of a move. The high word is used only where keys take two.
#[derive(Clone, Copy, Debug)]
pub struct Packed {
    pub low: Int,
    pub high: Int,
}

impl From<Int> for Packed {
    fn from(low: Int) -> Self {
        Self { low, high: 0.into() }
    }
}

/// A position that has been unpacked, and the means to pack those that its moves lead to.
#[derive(Debug)]
pub struct Packer<'a> {
    layout: &'a Layout,
    parent: Unpacked,
    letters: Letters,
}

impl<'a> Packer<'a> {
    /// Unpacks the position that the code is given: the low word of its key, or else the address of its stream.
    pub fn new(e: &mut Emitter, layout: &'a Layout, input: Int, split: Option<Split>) -> Flow<Self> {
        Self::of_length(e, layout, input, split, None)
    }

    /// The same, but with a `length` the first dense sequence is a row of that, or else the code jumps to the label.
    pub fn of_length(
        e: &mut Emitter,
        layout: &'a Layout,
        input: Int,
        split: Option<Split>,
        length: Option<(usize, Label)>,
    ) -> Flow<Self> {
        let (unpacker, field) = (Unpacker { length: length.into(), ..Unpacker::default() }, &layout.field);
        let parent = match &field.form {
            _ if layout.scheme != Scheme::Word => {
                let high = e.asm.get(offset_of!(Context, key_high));
                unpacker.read(e, layout.scheme, field, [input, high, 0.into()])?.0
            }
            Form::Row(..) => {
                let code = input.assuming(codes(field), &mut e.asm);
                unpacker.unpack_row(e, field, code, split)?
            }
            _ => unpacker.unpack_code(e, field, input)?,
        };
        Ok(Self { layout, parent, letters: unpacker.letters.take() })
    }

    pub fn position(&self) -> &Val {
        &self.parent.val
    }
}
