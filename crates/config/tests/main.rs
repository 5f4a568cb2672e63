//! The language, tested through the crate's public interface.

mod edits;
mod support;
