//! The Python of rule files: front end, values and interpreter.
