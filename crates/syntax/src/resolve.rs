//! What a scalar means to Kubernetes: JSON as it is, and YAML by the 1.1 rules that `kubectl` applies.
//!
//! So plain `yes` and `off` are booleans, `010` is eight, `1_000` is a thousand, and a date stays a string.

use std::borrow::Cow;

use serde_json::Value as Json;

use crate::{Content, Entry, Node, Style};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resolved<'a> {
    Null,
    Bool(bool),
    /// In JSON's syntax. A number from a JSON document keeps all its digits.
    Number(Cow<'a, str>),
    String(&'a str),
}

impl Node {
    /// The meaning of a scalar; `None` for a collection.
    pub fn resolve(&self) -> Option<Resolved<'_>> {
        let text: &str = self.text()?;
        let typed_by_tag = matches!(self.core_tag(), Some("null" | "bool" | "int" | "float"));
        Some(match self.style {
            Style::JsonLiteral => match text {
                "null" => Resolved::Null,
                "true" | "false" => Resolved::Bool(text == "true"),
                _ => Resolved::Number(text.into()),
            },
            Style::Plain if self.tag.is_none() => plain(text),
            _ if typed_by_tag => plain(text),
            _ => Resolved::String(text),
        })
    }

    pub fn is_null(&self) -> bool {
        self.resolve() == Some(Resolved::Null)
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.resolve()? {
            Resolved::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// The text of a scalar that means a string. [`Node::text`] takes any scalar.
    pub fn as_str(&self) -> Option<&str> {
        match self.resolve()? {
            Resolved::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<serde_json::Number> {
        match self.resolve()? {
            Resolved::Number(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    pub fn to_json(&self) -> Json {
        match &self.content {
            Content::Sequence(items) => items.iter().map(Node::to_json).collect(),
            Content::Mapping(entries) => {
                entries.iter().map(|entry| (entry.json_name().into_owned(), entry.value.to_json())).collect()
            }
            Content::Scalar(_) => match self.resolve() {
                None | Some(Resolved::Null) => Json::Null,
                Some(Resolved::Bool(value)) => Json::Bool(value),
                Some(Resolved::Number(digits)) => digits.parse().map_or(Json::Null, Json::Number),
                Some(Resolved::String(text)) => Json::String(text.to_owned()),
            },
        }
    }
}

impl Entry {
    /// The key once YAML has become JSON: a plain `on` or `y` turns into `true`.
    pub fn json_name(&self) -> Cow<'_, str> {
        match self.key.resolve() {
            Some(Resolved::Bool(value)) => Cow::Borrowed(if value { "true" } else { "false" }),
            Some(Resolved::Number(digits)) => digits,
            _ => Cow::Borrowed(self.name()),
        }
    }
}

pub(crate) fn plain(text: &str) -> Resolved<'_> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Resolved::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Resolved::Bool(true),
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Resolved::Bool(false),
        _ if text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) => {
            let digits = text.replace('_', "");
            let number = integer(&digits).or_else(|| float(&digits));
            number.map_or(Resolved::String(text), |number| Resolved::Number(number.into()))
        }
        _ => Resolved::String(text),
    }
}

/// An integer of 64 bits, signed or not, in any of Go's bases.
fn integer(text: &str) -> Option<String> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.get(..2) {
        Some("0x" | "0X") => (16, &unsigned[2..]),
        Some("0o" | "0O") => (8, &unsigned[2..]),
        Some("0b" | "0B") => (2, &unsigned[2..]),
        Some(prefix) if prefix.starts_with('0') => (8, &unsigned[1..]),
        _ => (10, unsigned),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    if text.starts_with('-') {
        0_i64.checked_sub_unsigned(magnitude).map(|negative| negative.to_string())
    } else {
        Some(magnitude.to_string())
    }
}

/// A float as Go's JSON encoder writes it. Infinities have no JSON form and stay strings.
fn float(text: &str) -> Option<String> {
    let value = text.parse::<f64>().ok().filter(|value| value.is_finite())?;
    Some(match value.abs() {
        1e21.. => format!("{value:e}").replace('e', "e+"),
        0.0 | 1e-6.. => value.to_string(),
        _ => format!("{value:e}"),
    })
}
