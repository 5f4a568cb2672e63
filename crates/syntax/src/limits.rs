//! Bounds on input. Each is far above real use, and low enough that a refusal is quick and small.

use crate::{Problem, Source, Span};

const MEGABYTE: usize = 1 << 20;

/// The size of any input. A cluster's whole list of CRDs is the largest in use.
pub const INPUT_BYTES: usize = 128 * MEGABYTE;
/// The size of a file of manifests, which all become values.
pub const MANIFEST_BYTES: usize = 16 * MEGABYTE;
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
    Err(Problem::new(
        source.span(0..0),
        format!(
            "This input is {} MB; the limit for {what} is {} MB.",
            source.text.len().div_ceil(MEGABYTE),
            limit / MEGABYTE
        ),
    ))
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
