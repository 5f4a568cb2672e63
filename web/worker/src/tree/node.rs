//! A value, a type or a schema, seen as a node of a tree.

use morphscope::model::{Data, Path, Step, Subject, Type, Value};
use morphscope_protocol::{Cell, Tone};

/// In characters. The editor has the rest.
const LONGEST_TEXT: usize = 240;

/// How a child is reached from its parent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    Name(String),
    Index(usize),
}

/// `beside_schema` names a type's parts as a schema does, so that the two line up.
pub fn children(node: &Subject, beside_schema: bool) -> Vec<(Edge, Subject)> {
    let name = |name: &str| Edge::Name(name.to_owned());
    let (element, entry) = if beside_schema { (name("items"), "additionalProperties") } else { (Edge::Index(0), "*") };
    match node {
        Subject::Value(value) => match value.data() {
            _ if value.is_sensitive() => Vec::new(),
            Data::Seq(elements) => indexed(elements.iter().map(Subject::from)),
            Data::Map(entries) => entries.iter().map(|(key, member)| (name(key), member.into())).collect(),
            _ => Vec::new(),
        },
        Subject::Type(Type::Object(attributes)) => attributes.iter().map(|(key, ty)| (name(key), ty.into())).collect(),
        Subject::Type(Type::Tuple(types)) if types.len() == 1 => vec![(element, types[0].clone().into())],
        Subject::Type(Type::Tuple(types)) => indexed(types.iter().map(Subject::from)),
        Subject::Type(Type::List(ty) | Type::Set(ty)) => vec![(element, (&**ty).into())],
        Subject::Type(Type::Map(ty)) => vec![(name(entry), (&**ty).into())],
        Subject::Type(_) => Vec::new(),
        Subject::Schema(outline) => {
            outline.children().into_iter().map(|(key, child)| (Edge::Name(key), Subject::Schema(child))).collect()
        }
    }
}

/// The step of a field's path that an edge stands for. A schema calls any element `items`.
pub fn step_to(parent: &[Option<Subject>], edge: &Edge) -> String {
    let collection = parent.iter().flatten().find_map(|side| match side {
        Subject::Type(ty) if ty.is_sequence() => Some(Step::Index(0)),
        Subject::Type(Type::Map(_)) => Some(Step::Key("*".into())),
        _ => None,
    });
    let step = match edge {
        Edge::Index(index) => Step::Index(*index),
        Edge::Name(name) => collection.unwrap_or_else(|| Step::Key(name.as_str().into())),
    };
    Path::root().child(step).to_string()
}

fn indexed(nodes: impl Iterator<Item = Subject>) -> Vec<(Edge, Subject)> {
    nodes.enumerate().map(|(index, node)| (Edge::Index(index), node)).collect()
}

/// Null, unknown, or an object that backfill has made of nothing but those.
pub fn is_unset(node: &Subject) -> bool {
    matches!(node, Subject::Value(value) if value.is_unset())
}

/// JSON has no types to speak of, so it is drawn with `typed` off.
pub fn cell(node: &Subject, typed: bool) -> Cell {
    match node {
        Subject::Value(value) => {
            let (text, tone) = value_text(value, typed);
            Cell { text, tone, ty: typed.then(|| value.ty().short_name()) }
        }
        Subject::Type(ty) => Cell { text: String::new(), tone: Tone::Plain, ty: Some(ty.short_name()) },
        Subject::Schema(outline) => Cell { text: shorten(outline.summary()), tone: Tone::Plain, ty: None },
    }
}

fn value_text(value: &Value, typed: bool) -> (String, Tone) {
    let length = value.members().count();
    match value.data() {
        _ if value.is_sensitive() => (value.to_string(), Tone::Null),
        Data::Null => ("null".to_owned(), Tone::Null),
        Data::Unknown => ("unknown".to_owned(), Tone::Unknown),
        Data::String(_) => (shorten(value.to_string()), Tone::String),
        Data::Bool(_) | Data::Number(_) => (shorten(value.to_string()), Tone::Literal),
        _ if length == 0 => (value.to_string(), Tone::Plain),
        Data::Seq(_) if typed && matches!(value.ty(), Type::Tuple(_)) => (String::new(), Tone::Plain),
        Data::Seq(_) => (format!("{length} item{}", if length == 1 { "" } else { "s" }), Tone::Plain),
        Data::Map(_) => (if typed { "" } else { "{…}" }.to_owned(), Tone::Plain),
    }
}

fn shorten(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_TEXT) {
        text.replace_range(end.., "…");
    }
    text
}
