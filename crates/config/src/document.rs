//! YAML and JSON as `yamldecode` and `jsondecode` type them.
//!
//! Terraform's YAML is its own dialect: `yes` and `n` are booleans, `010` is ten, `1_000` is a string, and a date is
//! rewritten in RFC 3339.

use std::collections::BTreeMap;

use morphscope_cty::{Name, Number, Type, Value, convert};
use morphscope_syntax::{Content, Node, Problem, Style};

use morphscope_syntax::time::Timestamp;

/// Tells a decoded value where it comes from.
pub type Locate<'a> = &'a dyn Fn(Value, &Node) -> Value;

/// For a document that is an input itself.
pub fn in_place(value: Value, node: &Node) -> Value {
    value.with_origin(Some(node.span))
}

pub fn decode(node: &Node, locate: Locate<'_>) -> Result<Value, Problem> {
    let value = match &node.content {
        Content::Scalar(text) => scalar(node, text)?,
        Content::Sequence(items) => {
            Value::tuple(items.iter().map(|item| decode(item, locate)).collect::<Result<_, _>>()?)
        }
        Content::Mapping(entries) => {
            let mut attributes = BTreeMap::new();
            for entry in entries.iter() {
                attributes.insert(key(&entry.key)?, decode(&entry.value, locate)?);
            }
            Value::object(attributes)
        }
    };
    Ok(locate(value, node))
}

fn key(node: &Node) -> Result<Name, Problem> {
    let key = convert(&decode(node, &|value, _| value)?, &Type::String).ok();
    let name = key.as_ref().and_then(Value::as_str).map(Name::from);
    name.ok_or_else(|| Problem::new(node.span, "mapping key cannot be null"))
}

fn scalar(node: &Node, text: &Name) -> Result<Value, Problem> {
    let string = || Value::string(text.clone());
    let unfit = |tag: &str| Problem::new(node.span, format!("cannot parse {text:?} as tag:yaml.org,2002:{tag}"));
    match (node.tag(), node.core_tag()) {
        _ if matches!(node.style, Style::SingleQuoted | Style::DoubleQuoted) => Ok(string()),
        (None, _) if node.style == Style::Plain && matches!(&**text, ".nan" | ".NaN" | ".NAN") => {
            Err(Problem::new(node.span, "floating point NaN is not supported"))
        }
        (None, _) if matches!(node.style, Style::Plain | Style::JsonLiteral) => Ok(plain(text).unwrap_or_else(string)),
        (None | Some("!"), _) | (_, Some("str" | "binary")) => Ok(string()),
        (_, Some(tag @ ("int" | "float"))) => number(text).map(Value::number).ok_or_else(|| unfit(tag)),
        (_, Some(tag @ ("bool" | "null" | "timestamp"))) => plain(text).ok_or_else(|| unfit(tag)),
        (Some(tag), _) => Err(Problem::new(node.span, format!("unsupported tag {tag:?}"))),
    }
}

/// What an unquoted scalar means, unless it is a string as written.
pub fn plain(text: &str) -> Option<Value> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::null(Type::Dynamic),
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Value::bool(true),
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Value::bool(false),
        _ if !text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) => return None,
        _ => match Timestamp::from_yaml(text) {
            Some(time) => Value::string(time.to_rfc3339()),
            None => Value::number(number(text)?),
        },
    })
}

fn number(text: &str) -> Option<Number> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    match (text.split_at_checked(2), unsigned) {
        (_, ".inf" | ".Inf" | ".INF") => Some(Number::infinity(text.starts_with('-'))),
        (_, "inf" | "Inf") => None,
        (Some(("0x", digits)), _) => u64::from_str_radix(digits, 16).ok().map(Number::from_u64),
        (Some(("0o", digits)), _) => u64::from_str_radix(digits, 8).ok().map(Number::from_u64),
        _ => Number::parse(text),
    }
}
