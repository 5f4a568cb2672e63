//! Values and keys as text, on one line.

use morphscope_cty::{Data, Value, hcl_key, hcl_quote};

use super::locate::Syntax;
use crate::document::plain;
use crate::functions::can_be_plain;

/// A string keeps the quotes of the text that it replaces.
pub fn write(value: &Value, syntax: Syntax, replaced: &str) -> String {
    let inner = if syntax == Syntax::Json { syntax } else { Syntax::Yaml { flow: true } };
    match (syntax, value.data()) {
        (Syntax::Hcl, _) => value.without_sensitive().to_string(),
        (Syntax::Yaml { flow }, Data::String(text)) => yaml_string(text, flow, replaced),
        (_, Data::Seq(elements)) => {
            format!("[{}]", elements.iter().map(|it| write(it, inner, "")).collect::<Vec<_>>().join(", "))
        }
        (_, Data::Map(entries)) => {
            let entries =
                entries.iter().map(|(name, it)| format!("{}: {}", key(name, inner, ""), write(it, inner, "")));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        _ => value.to_json().to_string(),
    }
}

pub fn key(name: &str, syntax: Syntax, replaced: &str) -> String {
    match syntax {
        Syntax::Hcl if !replaced.starts_with('"') => hcl_key(name),
        Syntax::Hcl => hcl_quote(name),
        _ => write(&Value::string(name), syntax, replaced),
    }
}

fn yaml_string(text: &str, flow: bool, replaced: &str) -> String {
    let is_simple = !text.contains(char::is_control);
    // Readers disagree on what looks like a number (`1_000`, `0b1`), so only those with a unit go unquoted.
    let might_be_number =
        text.starts_with(|c: char| c.is_ascii_digit()) && (text.contains('_') || text.starts_with("0b"));
    let is_plain = can_be_plain(text)
        && plain(text).is_none()
        && !might_be_number
        && !(flow && text.contains([',', '[', ']', '{', '}']));
    match replaced.chars().next() {
        Some('\'') if is_simple => format!("'{}'", text.replace('\'', "''")),
        quote if quote != Some('"') && is_simple && is_plain => text.to_owned(),
        _ => Value::string(text).to_json().to_string(),
    }
}
