//! Short ways to write values.

use morphscope_cty::{Type, Value};
use morphscope_syntax::{Source, SourceId};
use morphscope_terraform::check::{Inconsistency, path_text};
use morphscope_terraform::read::with_type;
use serde_json::Value as Json;

pub fn source(text: &str) -> Source {
    Source::new(SourceId(0), "input.json", text)
}

/// Objects and tuples, with the string `?` for an unknown of no type.
pub fn untyped(json: &Json) -> Value {
    match json {
        Json::String(text) if text == "?" => Value::dynamic(),
        Json::Array(items) => Value::tuple(items.iter().map(untyped).collect()),
        Json::Object(members) => {
            Value::object(members.iter().map(|(name, member)| (name.as_str().into(), untyped(member))).collect())
        }
        scalar => Value::from_json(scalar),
    }
}

pub fn typed(json: &Json, ty: &Json) -> Value {
    with_type(&untyped(json), &Type::from_json(ty).expect("a type"))
}

pub fn lines(found: &[Inconsistency]) -> Vec<String> {
    found.iter().map(|one| format!("{}: {}", path_text(&one.path), one.message())).collect()
}
