//! The language, tested through the crate's public interface.

mod assumptions;
mod edits;
mod expressions;
mod functions;
mod inputs;
mod limits;
mod modules;
mod phases;
mod support;
mod trace;
