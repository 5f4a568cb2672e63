//! Types and values on one line, in HCL's syntax, for people to read.

use std::fmt::{self, Display, Formatter};

use crate::{Data, Name, Type, Value};

/// Whether HCL reads this as a name, so that it needs no quotes as an object's key.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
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
        write!(f, "{}{element}", if index == 0 { "" } else { ", " })?;
    }
    f.write_str("]")
}

fn write_entries<'a, T: Display + 'a>(
    f: &mut Formatter<'_>,
    entries: impl ExactSizeIterator<Item = (&'a Name, &'a T)>,
) -> fmt::Result {
    if entries.len() == 0 {
        return f.write_str("{}");
    }
    for (index, (name, member)) in entries.enumerate() {
        f.write_str(if index == 0 { "{ " } else { ", " })?;
        if is_identifier(name) && &**name != "for" {
            write!(f, "{name} = {member}")?;
        } else {
            write!(f, "{} = {member}", hcl_quote(name))?;
        }
    }
    f.write_str(" }")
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
                write_entries(f, attributes.iter())?;
                f.write_str(")")
            }
        }
    }
}

/// As Terraform does in a plan, this hides what is marked sensitive.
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
            Data::Map(entries) => write_entries(f, entries.iter()),
        }
    }
}
