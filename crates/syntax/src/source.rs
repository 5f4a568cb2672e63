//! A named input and byte ranges in it.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Tells the inputs of one analysis apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SourceId(pub u32);

/// A byte range in an input's text, exactly as the user gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[warn(missing_docs)]
pub struct Span {
    /// The input.
    pub source: SourceId,
    /// In bytes, from 0.
    pub start: u32,
    /// The first byte after it.
    pub end: u32,
}

#[warn(missing_docs)]
impl Span {
    /// An offset past 4 GB is cut to that.
    pub fn new(source: SourceId, range: Range<usize>) -> Span {
        let clamp = |offset: usize| u32::try_from(offset).unwrap_or(u32::MAX);
        Span { source, start: clamp(range.start), end: clamp(range.end) }
    }

    /// For slicing the input's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether another span lies within it.
    pub fn contains(self, inner: Span) -> bool {
        self.source == inner.source && self.start <= inner.start && inner.end <= self.end
    }
}

/// One input: a file or the text of a pane. Cloning shares the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub id: SourceId,
    /// A relative path with forward slashes, such as `modules/app/main.tf`.
    pub name: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    pub fn new(id: SourceId, name: impl Into<Arc<str>>, text: impl Into<Arc<str>>) -> Source {
        Source { id, name: name.into(), text: text.into() }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.id, range)
    }

    /// The line and the column (in characters) of a byte offset, both counted from 1.
    pub fn line_column(&self, offset: usize) -> (usize, usize) {
        let (breaks, last) = last_line(&self.text[..self.text.floor_char_boundary(offset)]);
        (breaks + 1, bytecount::num_chars(last.as_bytes()) + 1)
    }
}

/// The number of line breaks in a text, and what follows the last. It is quick even on a whole plan.
pub fn last_line(text: &str) -> (usize, &str) {
    let (earlier, last) = text.split_at(text.rfind('\n').map_or(0, |newline| newline + 1));
    (bytecount::count(earlier.as_bytes(), b'\n'), last)
}

/// Whether two texts are equal. One that is still shared is not even scanned, which `==` on an `Arc<str>` would do.
pub fn same_text(one: &Arc<str>, other: &Arc<str>) -> bool {
    Arc::ptr_eq(one, other) || one == other
}
