//! The places in a kind where a Go struct stands, and sample values for its fields.

use serde_json::{Value, json};

use crate::api::{Api, Kind, reference};

/// Its fields nest without end, and the model knows them by rule.
const RECURSIVE: &str = "JSONSchemaProps";
pub const SAMPLE_KEY: &str = "probe";
/// Finer than the thousandths to which some quantities are rounded.
pub const SAMPLE_QUANTITY: &str = "1u";

#[derive(Clone, Copy, PartialEq)]
enum Step<'a> {
    Field(&'a str),
    Item,
    Entry,
}

#[derive(Clone)]
pub struct Place<'a> {
    pub definition: &'a str,
    steps: Vec<Step<'a>>,
}

impl<'a> Place<'a> {
    /// Every place in a kind, but for its own `metadata` and `status`.
    pub fn all(api: &'a Api, kind: &'a Kind) -> Vec<Place<'a>> {
        let mut places = vec![Place { definition: &kind.definition, steps: Vec::new() }];
        let mut next = 0;
        while let Some(place) = places.get(next).cloned() {
            places.extend(place.fields(api).filter_map(|(name, schema)| place.below(api, name, schema)));
            next += 1;
        }
        places
    }

    pub fn fields(&self, api: &'a Api) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        let is_root = self.steps.is_empty();
        let properties = api.definitions[self.definition]["properties"].as_object().into_iter().flatten();
        properties
            .map(|(name, schema)| (name.as_str(), schema))
            .filter(move |(name, _)| !(is_root && ["apiVersion", "kind", "metadata", "status"].contains(name)))
    }

    fn below(&self, api: &'a Api, name: &'a str, mut schema: &'a Value) -> Option<Place<'a>> {
        let mut steps = [&self.steps[..], &[Step::Field(name)]].concat();
        loop {
            let (step, inner) = match (schema.get("items"), schema.get("additionalProperties")) {
                (Some(items), _) => (Step::Item, items),
                (_, Some(values)) => (Step::Entry, values),
                _ => break,
            };
            steps.push(step);
            schema = inner;
        }
        let definition = reference(schema).filter(|name| !name.ends_with(RECURSIVE))?;
        api.definitions[definition].get("properties").map(|_| Place { definition, steps })
    }

    /// The place as the facts name it: `.spec.ports[]`.
    pub fn pattern(&self) -> String {
        self.render(|name| format!(".{name}"), "[]", "[]")
    }

    /// A field of this place as the server's refusals name it: `spec.ports[0].port`.
    pub fn field_path(&self, field: &str) -> String {
        let place = self.render(|name| format!(".{name}"), "[0]", &format!("[{SAMPLE_KEY}]"));
        format!("{place}.{field}").split_off(1)
    }

    /// The JSON pointer of this place in an object made by [`Place::wrap`].
    pub fn pointer(&self) -> String {
        self.render(|name| format!("/{name}"), "/0", &format!("/{SAMPLE_KEY}"))
    }

    fn render(&self, field: fn(&str) -> String, item: &str, entry: &str) -> String {
        let text = |step: &Step| match step {
            Step::Field(name) => field(name),
            Step::Item => item.to_owned(),
            Step::Entry => entry.to_owned(),
        };
        self.steps.iter().map(text).collect()
    }

    /// The least object that holds `value` at this place.
    pub fn wrap(&self, value: Value) -> Value {
        self.steps.iter().rev().fold(value, |inner, step| match step {
            Step::Field(name) => json!({*name: inner}),
            Step::Item => json!([inner]),
            Step::Entry => json!({SAMPLE_KEY: inner}),
        })
    }

    /// The JSON pointers of every struct that `object` has at this place.
    pub fn instances(&self, object: &Value) -> Vec<String> {
        let mut found = vec![(String::new(), object)];
        for step in &self.steps {
            let below = |(pointer, value): &(String, &'_ Value)| -> Vec<String> {
                match (step, value) {
                    (Step::Field(name), _) => vec![format!("{pointer}/{name}")],
                    (Step::Item, Value::Array(items)) => (0..items.len()).map(|i| format!("{pointer}/{i}")).collect(),
                    (Step::Entry, Value::Object(map)) => map.keys().map(|key| format!("{pointer}/{key}")).collect(),
                    _ => Vec::new(),
                }
            };
            let pointers: Vec<String> = found.iter().flat_map(below).collect();
            found = pointers.into_iter().filter_map(|it| object.pointer(&it).map(|value| (it, value))).collect();
        }
        found.into_iter().map(|(pointer, _)| pointer).collect()
    }
}

/// Go's zero value for a field, or its empty collection or struct. Times and quantities have none to send.
pub fn zero(api: &Api, schema: &Value) -> Option<Value> {
    if let Some(name) = reference(schema) {
        return match name.rsplit('.').next() {
            Some("IntOrString") => Some(json!(0)),
            _ => api.definitions[name].get("properties").map(|_| json!({})),
        };
    }
    match schema["type"].as_str()? {
        "string" => Some(json!("")),
        "integer" | "number" => Some(json!(0)),
        "boolean" => Some(json!(false)),
        "array" => Some(json!([])),
        _ => Some(json!({})),
    }
}

/// A value that the field's Go type can hold and that is not its zero value.
pub fn sample(schema: &Value) -> Value {
    if let Some(name) = reference(schema) {
        return match name.rsplit('.').next() {
            Some("Quantity") => json!(SAMPLE_QUANTITY),
            Some("IntOrString") => json!(7),
            Some("Time" | "MicroTime") => json!("2024-01-01T00:00:00.000000Z"),
            _ => json!({}),
        };
    }
    match schema["type"].as_str() {
        Some("string") if schema["format"] == "byte" => json!("YQ=="),
        Some("string") => json!("probe"),
        Some("integer" | "number") => json!(7),
        Some("boolean") => json!(true),
        Some("array") => json!([sample(&schema["items"])]),
        _ => json!({SAMPLE_KEY: sample(&schema["additionalProperties"])}),
    }
}
