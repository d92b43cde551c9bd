//! Rule files as games, compiled to machine code.
