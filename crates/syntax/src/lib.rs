//! Source text and places in it.

mod problem;
mod source;

pub use problem::Problem;
pub use source::{Source, SourceId, Span};
