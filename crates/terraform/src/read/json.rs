//! A forgiving cursor over Terraform's JSON, whose writers leave out whatever is empty.

use std::collections::{BTreeMap, HashMap};

use morphscope_cty::{Name, Number, Type, Value};
use morphscope_syntax::{Content, InputKind, Node, Problem, Resolved, Source, Span, read_document};

/// A place in a document, which may hold nothing.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    node: Option<&'a Node>,
    /// Of the node or, where there is none, of its nearest ancestor.
    pub span: Span,
}

/// The twins of a value in plan JSON: trees of the same shape with `true` where it is unknown or sensitive.
#[derive(Clone, Copy, Default)]
pub(super) struct Masks<'a> {
    pub unknown: Option<&'a Node>,
    pub sensitive: Option<&'a Node>,
}

/// Reads a document that must be of the `wanted` kind, and that `command` writes.
pub(super) fn open(source: &Source, wanted: InputKind, command: &str) -> Result<Node, Problem> {
    let hint = format!("Write it with: {command}");
    let document = read_document(source).map_err(|problem| match problem.hint {
        Some(_) => problem,
        None => problem.with_hint(&hint),
    })?;
    check_readable(Json::of(&document))?;
    let message = match InputKind::of_document(&document) {
        Some(found) if found == wanted => return Ok(document),
        Some(found) => format!("This looks like {}, not {}.", found.description(), wanted.description()),
        None => format!("This is not {} in JSON.", wanted.description()),
    };
    Err(Problem::new(Span { end: document.span.start, ..document.span }, message).with_hint(hint))
}

/// Refuses what would otherwise read as an empty plan or state.
pub(super) fn check_readable(root: Json<'_>) -> Result<(), Problem> {
    let (format, data) = (root.get("format_version"), root.get("encrypted_data"));
    if data.exists() {
        let problem = data.problem("OpenTofu has encrypted this, and it cannot be read without the key.");
        return Err(problem.with_hint(
            "Decrypt it where the key is: `tofu state pull` for a state, `tofu show -json tfplan` for a plan.",
        ));
    }
    match format.str().filter(|version| !matches!(version.split('.').next(), Some("0" | "1"))) {
        Some(version) => {
            Err(format.problem(format!("This has `format_version` {version}, and only formats 0 and 1 are known.")))
        }
        None => Ok(()),
    }
}

impl<'a> Json<'a> {
    pub fn of(node: &'a Node) -> Json<'a> {
        Json { node: Some(node).filter(|node| !node.is_null()), span: node.span }
    }

    pub fn node(self) -> Option<&'a Node> {
        self.node
    }

    pub fn exists(self) -> bool {
        self.node.is_some()
    }

    pub fn get(self, name: &str) -> Json<'a> {
        self.node.and_then(|node| node.get(name)).map_or(Json { node: None, ..self }, Json::of)
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, Json<'a>)> {
        self.node.map(Node::entries).unwrap_or_default().iter().map(|entry| (entry.name(), Json::of(&entry.value)))
    }

    pub fn items(self) -> impl Iterator<Item = Json<'a>> {
        self.node.map(Node::items).unwrap_or_default().iter().map(Json::of)
    }

    pub fn is_list(self) -> bool {
        self.node.is_some_and(|node| node.as_sequence().is_some())
    }

    pub fn is_true(self) -> bool {
        self.node.and_then(Node::as_bool) == Some(true)
    }

    pub fn str(self) -> Option<&'a str> {
        self.node?.as_str()
    }

    pub fn string(self) -> Option<String> {
        self.str().map(str::to_owned)
    }

    pub fn strings(self) -> Vec<String> {
        self.items().filter_map(Json::string).collect()
    }

    pub fn index(self) -> Option<usize> {
        self.node.filter(|node| node.as_str().is_none())?.text()?.parse().ok()
    }

    /// A type in cty's JSON notation.
    pub fn ty(self) -> Option<Type> {
        Type::from_json(&self.node?.to_json())
    }

    pub fn problem(self, message: impl Into<String>) -> Problem {
        Problem::new(self.span, message)
    }

    pub fn value(self, masks: Masks<'_>) -> Result<Value, Problem> {
        self.node.map_or_else(|| Ok(Value::null(Type::Dynamic)), |node| value(node, masks))
    }
}

fn value(node: &Node, masks: Masks<'_>) -> Result<Value, Problem> {
    let value = match &node.content {
        _ if is_set(masks.unknown) => Value::dynamic(),
        Content::Mapping(_) => object(node, masks)?,
        Content::Sequence(items) => {
            let [unknown, sensitive] =
                [masks.unknown, masks.sensitive].map(|mask| mask.map(Node::items).unwrap_or_default());
            let elements = (items.iter().enumerate()).map(|(index, item)| {
                value(item, Masks { unknown: unknown.get(index), sensitive: sensitive.get(index) })
            });
            Value::tuple(elements.collect::<Result<_, _>>()?)
        }
        Content::Scalar(text) if node.as_str().is_some() => Value::string(text.clone()),
        Content::Scalar(text) => match node.resolve() {
            Some(Resolved::Null) => Value::null(Type::Dynamic),
            Some(Resolved::Bool(flag)) => Value::bool(flag),
            _ => Value::number(
                Number::parse(text).ok_or_else(|| Problem::new(node.span, "This number is out of range."))?,
            ),
        },
    };
    Ok(value.with_origin(Some(node.span)).sensitive_if(is_set(masks.sensitive)))
}

fn object(node: &Node, masks: Masks<'_>) -> Result<Value, Problem> {
    let [unknown, sensitive] = [masks.unknown, masks.sensitive].map(by_name);
    // An unknown member is left out of the value, and is found only in the mask.
    let unknowns = unknown.iter().filter(|(_, mask)| is_set(Some(mask))).map(|(name, mask)| (*name, *mask));
    let members =
        unknowns.chain(node.entries().iter().map(|entry| (entry.name(), &entry.value))).map(|(name, member)| {
            let masks = Masks { unknown: unknown.get(name).copied(), sensitive: sensitive.get(name).copied() };
            Ok((name.into(), value(member, masks)?))
        });
    Ok(Value::object(members.collect::<Result<BTreeMap<Name, Value>, Problem>>()?))
}

fn by_name(mask: Option<&Node>) -> HashMap<&str, &Node> {
    mask.map(Node::entries).unwrap_or_default().iter().map(|entry| (entry.name(), &entry.value)).collect()
}

fn is_set(mask: Option<&Node>) -> bool {
    mask.and_then(Node::as_bool) == Some(true)
}
