//! One tree for YAML and JSON.
//!
//! Scalars stay as text, because readers disagree on what `010` or `2024-03-01` means. Keys stay in the order
//! written, duplicates included; the last one wins. Aliases and merge keys are already expanded, by sharing.

use std::sync::Arc;

use crate::Span;

/// A value or a key. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// With quotes and brackets. For an alias this is the `*name`, while its members point into the anchor.
    pub span: Span,
    pub style: Style,
    pub content: Content,
    /// Behind a thin pointer, as nearly no node has one.
    pub(crate) tag: Option<Arc<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// The text after unquoting and folding. A missing value (`key:`) is an empty plain scalar.
    Scalar(Arc<str>),
    Sequence(Arc<[Node]>),
    Mapping(Arc<[Entry]>),
}

/// A member of a mapping. The key is always a scalar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub key: Node,
    pub value: Node,
}

/// How a node is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// An unquoted YAML scalar.
    Plain,
    SingleQuoted,
    /// Also every JSON string.
    DoubleQuoted,
    /// `|`
    Literal,
    /// `>`
    Folded,
    /// A number, `true`, `false` or `null` in a JSON document.
    JsonLiteral,
    /// A collection laid out by indentation.
    Block,
    /// A collection in brackets or braces.
    Flow,
}

impl Node {
    pub fn new(span: Span, style: Style, content: Content) -> Node {
        Node { span, style, content, tag: None }
    }

    /// The explicit tag in full, such as `tag:yaml.org,2002:str` for `!!str`, or `!Ref`.
    pub fn tag(&self) -> Option<&str> {
        self.tag.as_deref().map(String::as_str)
    }

    /// The name of a standard tag: `str` for `!!str`.
    pub fn core_tag(&self) -> Option<&str> {
        self.tag()?.strip_prefix("tag:yaml.org,2002:")
    }

    /// The text of any scalar, whatever it would resolve to.
    pub fn text(&self) -> Option<&Arc<str>> {
        match &self.content {
            Content::Scalar(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_sequence(&self) -> Option<&[Node]> {
        match &self.content {
            Content::Sequence(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_mapping(&self) -> Option<&[Entry]> {
        match &self.content {
            Content::Mapping(entries) => Some(entries),
            _ => None,
        }
    }

    /// The items of a sequence; none for anything else.
    pub fn items(&self) -> &[Node] {
        self.as_sequence().unwrap_or_default()
    }

    /// The entries of a mapping; none for anything else.
    pub fn entries(&self) -> &[Entry] {
        self.as_mapping().unwrap_or_default()
    }

    /// The last entry with this key. A linear search: index the entries for many look-ups in a large mapping.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().rfind(|entry| entry.name() == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// Follows keys through nested mappings.
    pub fn at(&self, keys: &[&str]) -> Option<&Node> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    /// The string under a key.
    pub fn get_str(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// The Kubernetes objects in a document: itself, or the items of an array or of a list such as `kubectl` prints.
    pub fn objects(&self) -> &[Node] {
        // A custom kind's name can end in List too, but an object has a name.
        let is_list =
            self.get_str("kind").is_some_and(|kind| kind.ends_with("List")) && self.at(&["metadata", "name"]).is_none();
        self.get("items").filter(|_| is_list).unwrap_or(self).as_sequence().unwrap_or(std::slice::from_ref(self))
    }

    /// A mapping whose values are what `edit` returns, without those for which it returns nothing.
    #[must_use]
    pub fn edit_entries(&self, mut edit: impl FnMut(&str, &Node) -> Option<Node>) -> Node {
        let Content::Mapping(entries) = &self.content else { return self.clone() };
        let edited = |entry: &Entry| Some(Entry { key: entry.key.clone(), value: edit(entry.name(), &entry.value)? });
        Node { content: Content::Mapping(entries.iter().filter_map(edited).collect()), ..self.clone() }
    }

    /// As [`edit_entries`](Node::edit_entries), for a sequence.
    #[must_use]
    pub fn edit_items(&self, edit: impl FnMut(&Node) -> Option<Node>) -> Node {
        let Content::Sequence(items) = &self.content else { return self.clone() };
        Node { content: Content::Sequence(items.iter().filter_map(edit).collect()), ..self.clone() }
    }

    /// With every span in it replaced, for a node that stands for text elsewhere.
    #[must_use]
    pub fn placed_at(&self, span: Span) -> Node {
        let entry = |entry: &Entry| Entry { key: entry.key.placed_at(span), value: entry.value.placed_at(span) };
        let content = match &self.content {
            Content::Scalar(_) => self.content.clone(),
            Content::Sequence(items) => Content::Sequence(items.iter().map(|item| item.placed_at(span)).collect()),
            Content::Mapping(entries) => Content::Mapping(entries.iter().map(entry).collect()),
        };
        Node { span, content, ..self.clone() }
    }

    /// A mapping with only these keys.
    #[must_use]
    pub fn only(&self, keys: &[&str]) -> Node {
        self.edit_entries(|key, value| keys.contains(&key).then(|| value.clone()))
    }

    /// A mapping without these keys.
    #[must_use]
    pub fn without(&self, keys: &[&str]) -> Node {
        self.edit_entries(|key, value| (!keys.contains(&key)).then(|| value.clone()))
    }
}

impl Entry {
    /// The key as written, without quotes.
    pub fn name(&self) -> &str {
        self.key.text().map_or("", |text| text)
    }

    /// From the start of the key to the end of the value.
    pub fn span(&self) -> Span {
        Span { end: self.value.span.end.max(self.key.span.end), ..self.key.span }
    }
}
