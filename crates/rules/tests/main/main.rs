//! Tests of rule files through the public interface.

mod diagnostics;
mod file;
