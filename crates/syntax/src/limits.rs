//! Bounds on input. Each is far above real use, and low enough that a refusal is quick and small.

use crate::{Problem, Source, Span};

const MEGABYTE: usize = 1 << 20;

/// The size of a plan, a state or a log, and so of any input.
pub const INPUT_BYTES: usize = 64 * MEGABYTE;
/// The size of one schema input.
pub const SCHEMA_BYTES: usize = 16 * MEGABYTE;
/// The size of a YAML text, which is several times slower to read than JSON.
pub const YAML_BYTES: usize = 16 * MEGABYTE;
/// Levels of nesting in a document, aliases expanded. Code may recurse over a [`Node`](crate::Node) freely.
pub const DEPTH: usize = 128;
/// Keys and values in one input.
pub const NODES: usize = 8_000_000;
/// Members of one list or mapping.
pub const MEMBERS: usize = 200_000;
/// Keys and values that the aliases of one input stand for.
pub const ALIAS_NODES: usize = 500_000;
/// Bytes of text that the aliases of one input stand for.
pub const ALIAS_BYTES: usize = 16 * MEGABYTE;

/// Refuses a source over `limit` bytes. `what` completes "the limit for …", as in "a schema".
pub fn check_size(source: &Source, limit: usize, what: &str) -> Result<(), Problem> {
    if source.text.len() <= limit {
        return Ok(());
    }
    Err(Problem::new(source.span(0..0), too_large(source.text.len(), limit, what)))
}

pub(crate) fn too_large(size: usize, limit: usize, what: &str) -> String {
    format!("This input is {} MB; the limit for {what} is {} MB.", size.div_ceil(MEGABYTE), limit / MEGABYTE)
}

/// A way in which a document is too much to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    Depth,
    Nodes,
    Members,
}

impl Excess {
    pub fn problem(self, span: Span) -> Problem {
        let message = match self {
            Excess::Depth => format!("This document is nested more than {DEPTH} levels deep."),
            Excess::Nodes => format!("This input holds more than {NODES} keys and values."),
            Excess::Members => format!("This collection has more than {MEMBERS} members."),
        };
        Problem::new(span, message)
    }
}
