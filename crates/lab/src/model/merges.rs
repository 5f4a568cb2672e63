//! Small objects that differ in what server-side apply makes their sender own.
//!
//! What an update removes depends on the earlier request as much as on the later one. Generated cases seldom meet a
//! given pair, so here each object is applied over each other.

use serde_json::{Value, json};

pub const GROUP: &str = "merges.example.test";

pub fn crd() -> Value {
    let object = |properties: Value| json!({"type": "object", "properties": properties});
    let map = |values: &Value| json!({"type": "object", "additionalProperties": values});
    let text = json!({"type": "string"});
    let set = json!({"type": "array", "items": text, "x-kubernetes-list-type": "set"});
    let keyed = json!({
        "type": "array",
        "items": {"type": "object", "required": ["name"], "properties": {"name": text, "set": set, "map": map(&text)}},
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["name"],
    });
    let inner = object(json!({"set": set, "text": text, "inner": object(json!({"set": set}))}));
    let preset = object(json!({
        "set": set,
        "text": {"type": "string", "default": "d"},
        "given": {"type": "array", "items": text, "x-kubernetes-list-type": "set", "default": ["d"]},
    }));
    let spec = object(json!({
        "text": text,
        "keyed": keyed,
        "plain": {"type": "array", "items": text},
        "inner": inner,
        "preset": preset,
        "map": map(&text),
        "sets": map(&set),
        "inners": map(&inner),
        "presets": map(&preset),
        "whole": {"type": "object", "properties": {"set": set}, "x-kubernetes-map-type": "atomic"},
        "free": {"type": "object", "x-kubernetes-preserve-unknown-fields": true},
    }));
    crate::widget::crd(GROUP, &spec)
}

/// Each value of a field once alone in `spec`, and once beside a field that keeps `spec` claimed.
pub fn requests() -> Vec<Value> {
    let values = json!({
        "keyed": [[], [{"name": "a"}], [{"name": "a", "set": []}], [{"name": "a", "set": ["x"]}],
            [{"name": "a", "map": {}}], [{"name": "b"}, {"name": "a", "map": {"k": "x"}}]],
        "plain": [[], ["x"]],
        "inner": [{}, {"set": []}, {"set": ["x"]}, {"text": "x"}, {"set": [], "text": "x"}, {"inner": {}},
            {"inner": {"set": []}}, {"inner": {"set": ["x"]}}, {"set": [], "inner": {}}],
        "preset": [{}, {"set": []}, {"set": ["x"]}, {"text": "x"}, {"given": []}, {"given": ["x"]}],
        "map": [{}, {"k": "x"}],
        "sets": [{}, {"k": []}, {"k": ["x"]}],
        "inners": [{}, {"k": {}}, {"k": {"set": []}}, {"k": {"set": ["x"]}}],
        "presets": [{}, {"k": {}}, {"k": {"text": "x"}}],
        "whole": [{}, {"set": []}, {"set": ["x"]}],
        "free": [{}, {"k": {}}, {"k": []}, {"k": {"k": "x"}}],
    });
    let mut specs = vec![Value::Null, json!({}), json!({"text": "x"})];
    for (name, values) in values.as_object().into_iter().flatten() {
        for value in crate::api::items(values) {
            specs.extend([json!({name: value}), json!({name: value, "text": "x"})]);
        }
    }
    specs.into_iter().map(widget).collect()
}

fn widget(spec: Value) -> Value {
    let metadata = json!({"name": "demo", "namespace": "default"});
    let mut object = json!({"apiVersion": format!("{GROUP}/v1"), "kind": "Widget", "metadata": metadata, "spec": spec});
    super::drop_nulls(&mut object);
    object
}
