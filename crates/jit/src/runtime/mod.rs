//! What generated code runs on: its memory, and the functions that it calls.
//!
//! Safety rests on the compiler. Generated code reads and writes only its context, the buffers that the
//! context names and its own constants, checks every index, and passes here only words of the types that
//! it says they have.
#![allow(unsafe_code)]

mod caches;
mod exchange;
mod giver;
mod host;
mod index;
mod machine;
mod numbering;
mod objects;
mod pieces;
mod pool;
mod taker;
mod wide;
mod words;

pub use caches::{recall, remember};
pub use exchange::nest_of;
pub use host::{Handles, Host, Interpreter, RuleHost, perform};
pub use index::{coordinates, find, index};
pub use machine::{Input, Machine};
pub use numbering::{Numbering, intern};
pub use objects::{Copier, identity, infinite, items_of, type_of, type_of_table, watch};
pub use pieces::next_turn;
pub use pool::{open_pooled, pool, sort_pooled};
pub use taker::{Take, Taker, hand_over};
pub use wide::{WIDE_OPERATORS, wide_arithmetic, wide_bit_count, wide_bit_length, wide_compare};
pub use words::{copy, digit, gcd, is_among, numeral, poison, search, sort, sort_distinct, square_root};
