//! Types and values in HCL's syntax: on one line for people to read, or laid out as a configuration.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use crate::{Data, Name, Path, Step, Type, Value};

/// Whether HCL reads this as a name, so that it needs no quotes as an object's key.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

/// A name as the key of an object, in quotes where HCL needs them.
pub fn hcl_key(name: &str) -> String {
    if is_identifier(name) && name != "for" { name.to_owned() } else { hcl_quote(name) }
}

/// A quoted HCL string that evaluates to `text`.
pub fn hcl_quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '$' | '%' if chars.peek() == Some(&'{') => out.extend([c, c]),
            _ if c.is_control() => out.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => out.push(c),
        }
    }
    out.push('"');
    out
}

fn write_seq<T: Display>(f: &mut Formatter<'_>, elements: &[T]) -> fmt::Result {
    f.write_str("[")?;
    for (index, element) in elements.iter().enumerate() {
        f.write_str(if index == 0 { "" } else { ", " })?;
        element.fmt(f)?;
    }
    f.write_str("]")
}

/// An ellipsis stands for the entries that are not shown.
fn write_entries<T: Display>(
    f: &mut Formatter<'_>,
    entries: &BTreeMap<Name, T>,
    is_shown: impl Fn(&T) -> bool,
) -> fmt::Result {
    let mut shown = 0;
    for (name, member) in entries.iter().filter(|(_, member)| is_shown(member)) {
        write!(f, "{} {} = ", if shown == 0 { "{" } else { "," }, hcl_key(name))?;
        member.fmt(f)?;
        shown += 1;
    }
    f.write_str(match (shown, shown < entries.len()) {
        (0, false) => "{}",
        (0, true) => "{ … }",
        (_, false) => " }",
        (_, true) => ", … }",
    })
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Type::Dynamic => f.write_str("any"),
            Type::String | Type::Number | Type::Bool => f.write_str(self.kind()),
            Type::List(element) | Type::Set(element) | Type::Map(element) => write!(f, "{}({element})", self.kind()),
            Type::Tuple(elements) => {
                f.write_str("tuple(")?;
                write_seq(f, elements)?;
                f.write_str(")")
            }
            Type::Object(attributes) => {
                f.write_str("object(")?;
                write_entries(f, attributes, |_| true)?;
                f.write_str(")")
            }
        }
    }
}

/// As Terraform does in a plan, this hides what is marked sensitive. With `{:#}` it also leaves out an
/// object's unset attributes, of which there may be hundreds.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.data() {
            _ if self.is_sensitive() => f.write_str("(sensitive value)"),
            Data::Null => f.write_str("null"),
            Data::Unknown => f.write_str("(known after apply)"),
            Data::Bool(value) => write!(f, "{value}"),
            Data::Number(number) => write!(f, "{number}"),
            Data::String(text) => f.write_str(&hcl_quote(text)),
            Data::Seq(elements) => write_seq(f, elements),
            Data::Map(entries) => {
                let hides_unset = f.alternate() && self.ty().attributes().is_some();
                write_entries(f, entries, |member| !hides_unset || !member.is_unset())
            }
        }
    }
}

impl Value {
    /// The value as an expression on several lines, for a place that is `depth` levels deep. `amend` gets the literal
    /// of each value inside it, and gives the expression to write: a literal cannot be unknown, and has no type.
    pub fn to_hcl(&self, path: &Path, depth: usize, amend: &mut dyn FnMut(&Path, &Value, String) -> String) -> String {
        let mut children: Vec<(Step, &Value)> = self.children().collect();
        let rank = |name: &Name| ["apiVersion", "kind", "metadata", "name"].iter().position(|first| *first == &**name);
        children.sort_by_key(|(step, _)| step.name().and_then(rank).unwrap_or(usize::MAX));
        let mut members = Vec::new();
        for (step, member) in children {
            let key = step.name().map(|name| hcl_key(name) + " = ").unwrap_or_default();
            members.push(key + &member.to_hcl(&path.child(step), depth + 1, amend));
        }
        let margin = "  ".repeat(depth);
        let lines = |end: &str| members.iter().map(|member| format!("{margin}  {member}{end}\n")).collect::<String>();
        let is_short =
            !members.iter().any(|it| it.contains('\n')) && members.iter().map(String::len).sum::<usize>() < 60;
        let literal = match self.data() {
            Data::Seq(_) if is_short => format!("[{}]", members.join(", ")),
            Data::Seq(_) => format!("[\n{}{margin}]", lines(",")),
            Data::Map(_) if !members.is_empty() => format!("{{\n{}{margin}}}", lines("")),
            _ => self.without_sensitive().to_string(),
        };
        amend(path, self, literal)
    }
}
