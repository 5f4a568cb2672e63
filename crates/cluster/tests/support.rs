use std::fs;
use std::sync::LazyLock;

use morphscope_cluster::{Answer, Apply, Facts, PARTS, simulate};
use morphscope_schema::{Kind, SchemaInput, Schemas};
use morphscope_syntax::{Source, SourceId};
use serde_json::{Value, json};

pub static FACTS: LazyLock<Facts> = LazyLock::new(|| {
    let facts = Facts::default();
    for part in PARTS {
        let text = fs::read_to_string(format!("{}/data/{part}.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
        facts.supply(part, &text).unwrap();
    }
    facts
});

/// A request, with the schema of its kind.
pub struct Setting {
    pub schemas: Schemas,
    pub kind: Kind,
    pub request: Value,
}

impl Setting {
    pub fn new(request: Value, schema: Option<&Value>) -> Setting {
        let read = |schema: &Value| SchemaInput::read(&Source::new(SourceId(0), "schema", schema.to_string())).unwrap();
        let schemas = Schemas::new(schema.map(read));
        let kind = schemas.find(request["apiVersion"].as_str().unwrap(), request["kind"].as_str().unwrap());
        Setting { kind: kind.unwrap().unwrap(), schemas, request }
    }

    pub fn built_in(api_version: &str, kind: &str, spec: Value) -> Setting {
        Setting::new(object(api_version, kind, spec), None)
    }

    /// A Widget whose `spec` has these properties.
    pub fn widget(properties: Value, spec: Value) -> Setting {
        let schema = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": properties}}});
        Setting::with_schema(schema, spec)
    }

    pub fn with_schema(schema: Value, spec: Value) -> Setting {
        Setting::new(object("example.test/v1", "Widget", spec), Some(&schema))
    }

    pub fn apply(&self) -> Apply<'_> {
        Apply::new(&self.kind, &self.schemas, &self.request)
    }

    pub fn answer(&self) -> Answer {
        simulate(&self.apply(), &FACTS).unwrap()
    }
}

fn object(api_version: &str, kind: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "demo", "namespace": "default"}, "spec": spec})
}

/// Each change as `path rule`.
pub fn rules(answer: &Answer) -> Vec<String> {
    answer.changes.iter().map(|change| format!("{} {}", change.path, change.rule.id())).collect()
}
