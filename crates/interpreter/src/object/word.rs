//! Small values widened to a machine word.

use std::marker::PhantomData;

use grundy_core::Outcome;

use super::Object;

/// A `T` kept in an integer of 64 bits. Read it with `get`; build the object with `Object::from`.
///
/// When every variant holds such an integer or a pointer, rustc passes an [`Object`] in two registers.
/// With one `bool` or `f64` among them it goes through memory, which halves the interpreter's speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Word<T>(u64, PhantomData<T>);

macro_rules! word {
    ($variant:ident($type:ty), $pack:expr, $unpack:expr) => {
        impl Word<$type> {
            /// The value.
            #[inline]
            pub fn get(self) -> $type {
                $unpack(self.0)
            }
        }

        impl From<$type> for Object {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(Word($pack(value), PhantomData))
            }
        }
    };
}

word!(Bool(bool), u64::from, |bits| bits != 0);
word!(Float(f64), f64::to_bits, f64::from_bits);
word!(Outcome(Outcome), |outcome| outcome as u64, |index| Outcome::ALL[index as usize]);
