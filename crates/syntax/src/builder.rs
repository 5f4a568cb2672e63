//! Assembles nodes for both parsers, without recursion and within the limits.

use std::ops::Range;
use std::sync::Arc;

use crate::limits::Excess;
use crate::{Content, Entry, Node, Problem, SourceId, Span, Style, Tidy, limits};

/// Slots in the cache of short scalars. Keys and literals repeat so often that most nodes need no allocation.
const CACHE_SLOTS: usize = 1024;
const CACHED_LENGTH: usize = 40;

/// A collection whose end has not been seen.
struct Open {
    start: usize,
    style: Style,
    tag: Option<Arc<String>>,
    members: Members,
}

enum Members {
    Items(Vec<Node>),
    Entries { entries: Vec<Entry>, key: Option<Node> },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Sequence,
    Mapping,
}

pub(crate) struct Builder<'a> {
    source: SourceId,
    tidy: &'a Tidy<'a>,
    open: Vec<Open>,
    nodes: usize,
    cache: Vec<Option<Arc<str>>>,
}

impl<'a> Builder<'a> {
    pub fn new(source: SourceId, tidy: &'a Tidy<'a>) -> Builder<'a> {
        let slots = CACHE_SLOTS.min(tidy.text().len() / 16 + 1).next_power_of_two();
        Builder { source, tidy, open: Vec::new(), nodes: 0, cache: vec![None; slots] }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.tidy.span(self.source, range)
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The shape of the innermost open collection.
    pub fn inside(&self) -> Option<Shape> {
        self.open.last().map(|open| match open.members {
            Members::Items(_) => Shape::Sequence,
            Members::Entries { .. } => Shape::Mapping,
        })
    }

    pub fn scalar(&mut self, text: &str, style: Style, range: Range<usize>) -> Node {
        Node { span: self.span(range), style, content: Content::Scalar(self.share(text)), tag: None }
    }

    fn share(&mut self, text: &str) -> Arc<str> {
        if text.len() > CACHED_LENGTH {
            return text.into();
        }
        let hash = text.bytes().fold(0_usize, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        let index = hash & (self.cache.len() - 1);
        match &mut self.cache[index] {
            Some(cached) if **cached == *text => cached.clone(),
            slot => slot.insert(text.into()).clone(),
        }
    }

    pub fn open(&mut self, shape: Shape, style: Style, tag: Option<Arc<String>>, start: usize) -> Result<(), Problem> {
        if self.open.len() >= limits::DEPTH {
            return Err(Excess::Depth.problem(self.span(start..start)));
        }
        let members = match shape {
            Shape::Sequence => Members::Items(Vec::new()),
            Shape::Mapping => Members::Entries { entries: Vec::new(), key: None },
        };
        self.open.push(Open { start, style, tag, members });
        Ok(())
    }

    /// Ends the innermost collection. A block collection ends with its last member, whatever `end` is.
    pub fn close(&mut self, end: usize) -> Option<Node> {
        let Open { start, style, tag, members } = self.open.pop()?;
        let mut span = self.span(start..end);
        let (last_end, content) = match members {
            Members::Items(items) => (items.last().map(|item| item.span.end), Content::Sequence(items.into())),
            Members::Entries { entries, .. } => {
                (entries.iter().map(|entry| entry.span().end).max(), Content::Mapping(entries.into()))
            }
        };
        if let (Style::Block, Some(last_end)) = (style, last_end.filter(|&end| end >= span.start)) {
            span.end = last_end;
        }
        Some(Node { span, style, content, tag })
    }

    /// Adds a finished node to the innermost collection, or hands it back when it is a whole document.
    pub fn add(&mut self, node: Node) -> Result<Option<Node>, Problem> {
        let span = node.span;
        self.nodes += 1;
        if self.nodes > limits::NODES {
            return Err(Excess::Nodes.problem(span));
        }
        let Some(open) = self.open.last_mut() else { return Ok(Some(node)) };
        let length = match &mut open.members {
            Members::Items(items) => {
                items.push(node);
                items.len()
            }
            Members::Entries { entries, key } => {
                match key.take() {
                    None if node.text().is_none() => return Err(collection_as_key(span)),
                    None => *key = Some(node),
                    Some(key) if is_merge_key(&key) => merge(entries, &node)?,
                    Some(key) => entries.push(Entry { key, value: node }),
                }
                entries.len()
            }
        };
        if length > limits::MEMBERS {
            return Err(Excess::Members.problem(span));
        }
        Ok(None)
    }
}

fn is_merge_key(key: &Node) -> bool {
    key.style == Style::Plain
        && key.text().is_some_and(|text| &**text == "<<")
        && (key.tag.is_none() || key.core_tag() == Some("merge"))
}

/// Merges in place, as Go's YAML readers do: merged keys override earlier ones and yield to later ones.
fn merge(entries: &mut Vec<Entry>, value: &Node) -> Result<(), Problem> {
    let mappings = value.as_sequence().unwrap_or(std::slice::from_ref(value));
    for mapping in mappings.iter().rev() {
        let merged = mapping
            .as_mapping()
            .ok_or_else(|| Problem::new(mapping.span, "The merge key `<<` takes a mapping or a list of mappings."))?;
        entries.extend_from_slice(merged);
    }
    Ok(())
}

fn collection_as_key(span: Span) -> Problem {
    Problem::new(span, "A key must be a string, but this one is a list or a mapping.")
        .with_hint("If this is a Helm template with `{{ … }}`, give the output of `helm template` instead.")
}
