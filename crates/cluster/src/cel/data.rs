//! The manifest as a rule sees it: typed by its schema, and without the fields that the schema does not declare.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use morphscope_schema::{Schema, SchemaType};
use morphscope_syntax::time::Timestamp;
use serde_json::Value as Json;

use super::context::{Context, Outcome, Read, error, gap};
use super::value::{List, Value};
use crate::pointer::Lenient;
use crate::scalar::{duration_nanos, worded_duration_nanos};

const KEYWORDS: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];
const ESCAPES: [(&str, &str); 4] = [("__underscores__", "__"), ("__dot__", "."), ("__dash__", "-"), ("__slash__", "/")];

/// What every resource shows to a rule, whatever its schema says.
static RESOURCE: LazyLock<Schema> = LazyLock::new(|| {
    let text = Arc::new(Schema { ty: Some(SchemaType::String), ..Schema::default() });
    let object = |names: [&str; 2]| Schema {
        ty: Some(SchemaType::Object),
        properties: names.into_iter().map(|name| (name.into(), text.clone())).collect(),
        ..Schema::default()
    };
    let mut resource = object(["apiVersion", "kind"]);
    resource.properties.insert("metadata".into(), Arc::new(object(["name", "generateName"])));
    resource
});

pub fn typed<'a>(
    json: &'a Json,
    schema: Option<&'a Schema>,
    is_root: bool,
    context: &mut Context<'a>,
) -> Outcome<Value<'a>> {
    let Some(schema) = schema else { return gap("it reads a value that has no schema") };
    if !(json.is_object() || json.is_array()) || json.is_hollow() {
        context.reads.push(Read::Value(json));
    }
    context.is_dynamic |= schema.int_or_string || json.is_null();
    context.charge(json.text().len() / 100)?;
    let whole = || json.as_i64().or_else(|| json.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i64));
    let value = match (json, schema.ty) {
        (Json::Null, _) => Some(Value::Null),
        (Json::String(text), _) if schema.int_or_string => Some(Value::text(text)),
        (Json::Number(_), ty) if schema.int_or_string || ty == Some(SchemaType::Integer) => whole().map(Value::Int),
        (Json::Number(number), Some(SchemaType::Number)) => number.as_f64().map(Value::Double),
        (Json::Bool(flag), Some(SchemaType::Boolean)) => Some(Value::Bool(*flag)),
        (Json::String(text), Some(SchemaType::String)) => return formatted(text, schema.format.as_deref()),
        (Json::Array(_), Some(SchemaType::Array)) => Some(Value::List(List::Stored(json, schema))),
        (Json::Object(_), Some(SchemaType::Object)) => {
            let is_resource = (is_root || schema.embedded_resource) && !declares_all(schema, &RESOURCE);
            Some(Value::Object(Object { json, schema, is_resource }))
        }
        _ => None,
    };
    value.map_or_else(|| gap("it reads a value whose type the schema does not give"), Ok)
}

fn declares_all(schema: &Schema, wanted: &Schema) -> bool {
    wanted.properties.iter().all(|(name, wanted)| schema.property(name).is_some_and(|it| declares_all(it, wanted)))
}

fn formatted<'a>(text: &str, format: Option<&str>) -> Outcome<Value<'a>> {
    let value = match format {
        Some("duration") => duration_nanos(text).or_else(|| worded_duration_nanos(text)).map(Value::Duration),
        Some("date") => Timestamp::from_rfc3339(&format!("{text}T00:00:00Z")).map(Value::Time),
        Some("date-time") => Timestamp::from_rfc3339(text).map(Value::Time),
        // The server validates the standard alphabet, and then decodes the one for URLs.
        Some("byte") => match text.find(['+', '/']) {
            Some(at) => {
                return error(format!("Invalid byte formatted string {text}: illegal base64 data at input byte {at}"));
            }
            None => URL_SAFE.decode(text).ok().map(|bytes| Value::Bytes(bytes.into())),
        },
        _ => Some(Value::text(text)),
    };
    value.map_or_else(|| gap(format!("it reads a {} in an unusual form", format.unwrap_or_default())), Ok)
}

/// An object or a map of the manifest.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub json: &'a Json,
    schema: &'a Schema,
    is_resource: bool,
}

impl<'a> Object<'a> {
    fn is_map(&self) -> bool {
        self.schema.values().is_some() && self.schema.properties.is_empty() && !self.is_resource
    }

    /// The schema of a member, with the name that the schema has for it unless it is a map's.
    pub fn declared(&self, name: &str) -> Option<(Option<&'a str>, &'a Schema)> {
        let common = RESOURCE.properties.get_key_value(name).filter(|_| self.is_resource);
        match common.or_else(|| self.schema.properties.get_key_value(name)) {
            Some((name, schema)) => Some((Some(name), schema)),
            None => self.schema.values().map(|schema| (None, &**schema)),
        }
    }

    /// A member by the name that a rule has for it. A null field is unset, and a null value of a map is not.
    pub fn get(&self, key: &str, context: &mut Context<'a>) -> Outcome<Option<Value<'a>>> {
        let name = if self.is_map() { key.into() } else { unescape(key) };
        let Some((field, schema)) = self.declared(&name) else {
            return if context.is_dynamic { Ok(None) } else { gap(format!("the schema has no field `{name}` there")) };
        };
        match self.json.get(&*name).filter(|member| member.is_set() || field.is_none()) {
            Some(member) => typed(member, Some(schema), false, context).map(Some),
            None => {
                context.reads.push(field.map_or(Read::Value(self.json), |field| Read::Unset(self.json, field)));
                Ok(None)
            }
        }
    }

    pub fn size(&self, context: &mut Context<'a>) -> usize {
        context.reads.push(Read::Value(self.json));
        self.json.as_object().map_or(0, |members| members.len())
    }

    pub fn keys(&self, context: &mut Context<'a>) -> Outcome<Vec<Value<'a>>> {
        if !self.is_map() {
            return gap("it goes through the fields of an object");
        }
        self.size(context);
        self.json.members().map(|(key, _)| context.charge(1 + key.len() / 100).map(|()| Value::text(key))).collect()
    }
}

/// Whether a rule can write a field's name as it is.
pub fn is_plain_name(name: &str) -> bool {
    !KEYWORDS.contains(&name) && !ESCAPES.iter().any(|(_, plain)| name.contains(plain))
}

fn unescape(mut key: &str) -> Cow<'_, str> {
    if !key.contains("__") {
        return key.into();
    }
    if let Some(word) = key.strip_prefix("__").and_then(|it| it.strip_suffix("__")).filter(|it| KEYWORDS.contains(it)) {
        return word.into();
    }
    let mut name = String::new();
    while let Some(next) = key.chars().next() {
        let itself = &key[..next.len_utf8()];
        let (written, meant) = ESCAPES.into_iter().find(|(it, _)| key.starts_with(it)).unwrap_or((itself, itself));
        name += meant;
        key = &key[written.len()..];
    }
    name.into()
}
