//! A file's bytes as YAML or JSON, and as the schemas, plans and states that are written in them.

use morphscope_schema::{SchemaInput, Schemas};
use morphscope_syntax::{Node, Problem, Source, SourceId, decode, parse_json, parse_yaml, read_documents, sniff};
use morphscope_terraform::read::{Plan, State};

use crate::material;

pub fn check(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let source = Source::new(SourceId(0), "input", text);
    sniff(&source.text);
    for documents in [read_documents(&source), parse_yaml(source.id, &source.text)] {
        for document in placed(&source, documents).unwrap_or_default() {
            check_node(&source, &document);
            document.to_json();
        }
    }
    check_against_serde(&source);
    check_schemas(&source);
    if let Some(plan) = placed(&source, Plan::read(&source)) {
        for change in &plan.changes {
            placed(&source, change.before().and(change.after()));
        }
    }
    for resource in placed(&source, State::read(&source)).iter().flat_map(|state| &state.resources) {
        placed(&source, resource.values());
    }
}

/// Checks that a refusal points into the text.
fn placed<T>(source: &Source, result: Result<T, Problem>) -> Option<T> {
    result.inspect_err(|problem| assert!(source.text.get(problem.span.range()).is_some(), "{problem:?}")).ok()
}

fn check_node(source: &Source, node: &Node) {
    assert!(source.text.get(node.span.range()).is_some(), "{node:?} is no place in the text");
    let members = node.entries().iter().flat_map(|entry| [&entry.key, &entry.value]).chain(node.items());
    members.for_each(|member| check_node(source, member));
}

/// Whatever serde_json reads, our own reader must read alike.
fn check_against_serde(source: &Source) {
    let ours = placed(source, parse_json(source.id, &source.text));
    if let Ok(theirs) = serde_json::from_str::<serde_json::Value>(&source.text) {
        assert_eq!(ours.map(|node| node.to_json()), Some(theirs));
    }
}

fn check_schemas(source: &Source) {
    let Some(input) = placed(source, SchemaInput::read(source)) else { return };
    let schemas = Schemas::new([input.clone()]);
    for name in input.kinds() {
        placed(source, schemas.find(&name.api_version, &name.kind));
    }
    input.bare().and_then(|schema| placed(source, schema));
}

pub fn seeds() -> Vec<String> {
    let mut seeds = vec![
        "\u{feff}```yaml\r\n# Source: a\r\n---\r\na: &x {b: !!str 1}\r\nc:\r\n  <<: *x\r\n  d: |+\r\n    e\r\n```\r\n"
            .into(),
        r##"{"swagger": "2.0", "definitions": {"A": {"properties": {"b": {"$ref": "#/definitions/B"}},
            "x-kubernetes-group-version-kind": [{"group": "a.test", "version": "v1", "kind": "A"}]},
            "B": {"type": "array", "items": {"$ref": "#/definitions/A"}}}}"##
            .into(),
    ];
    for case in material::cases() {
        seeds.extend(["crd.yaml", "manifest.yaml"].into_iter().filter_map(|name| case.file(name)));
        let Some((_, recording)) = case.recordings().next_back() else { continue };
        let objects = ["plan", "state", "response"].map(|key| &recording[key]);
        seeds.extend(objects.into_iter().filter(|json| !json.is_null()).map(ToString::to_string));
    }
    seeds
}
