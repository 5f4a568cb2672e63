use morphscope_schema::{KindName, trim};
use morphscope_syntax::Source;
use serde_json::json;

use crate::{SOURCE, read};

const BUNDLE: &str = "\
kind: ServiceAccount
---
kind: CustomResourceDefinition
spec: {group: example.test, names: {kind: Other}, versions: [{name: v1}]}
---
kind: CustomResourceDefinition
metadata: {name: widgets.example.test, labels: {a: b}}
spec:
  group: example.test
  names: {kind: Widget, shortNames: [w]}
  versions:
  - {name: v1, served: true, storage: true}
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        description: Prose.
        properties:
          description: {type: object, description: Prose., default: {description: data}}
";

const TRIMMED: &str = "\
kind: CustomResourceDefinition
metadata:
  name: widgets.example.test
spec:
  group: example.test
  names:
    kind: Widget
  versions:
  - name: v2
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        properties:
          description:
            type: object
            default:
              description: data
";

fn trimmed(text: &str, api_version: &str, kind: &str) -> Option<String> {
    trim(&Source::new(SOURCE, "schema", text), &[KindName::new(api_version, kind)].into())
}

#[test]
fn prose_other_kinds_and_other_versions_go() {
    assert_eq!(trimmed(BUNDLE, "example.test/v2", "Widget").unwrap(), TRIMMED);
    assert_eq!(trimmed(TRIMMED, "example.test/v2", "Widget"), None);
    assert_eq!(trimmed(BUNDLE, "v1", "Pod").unwrap(), "");
}

#[test]
fn all_versions_stay_when_the_wanted_one_is_not_served() {
    let schemas = read(&trimmed(BUNDLE, "example.test/v3", "Widget").unwrap()).unwrap();
    assert_eq!(schemas.served_versions("example.test/v3", "Widget").len(), 2);
}

#[test]
fn an_openapi_document_keeps_what_the_kind_reaches() {
    let name = |kind| json!({"group": "example.test", "version": "v1", "kind": kind});
    let path =
        |kind| json!({"get": {}, "post": {"description": "Prose.", "x-kubernetes-group-version-kind": name(kind)}});
    let definition = |kind, part: &str| {
        let spec = json!({"$ref": format!("#/definitions/{part}")});
        json!({"properties": {"spec": spec}, "x-kubernetes-group-version-kind": [name(kind)]})
    };
    let document = json!({
        "swagger": "2.0",
        "paths": {"/apis/namespaces/{namespace}/mice": path("Mouse"), "/apis/others": path("Other")},
        "definitions": {
            "Mouse": definition("Mouse", "Tail"), "Tail": {"type": "string", "description": "Prose."},
            "Other": definition("Other", "OtherPart"), "OtherPart": {"type": "string"},
        },
    });
    let text = trimmed(&document.to_string(), "example.test/v1", "Mouse").unwrap();
    assert!(!text.contains("Other") && !text.contains("Prose"), "{text}");
    let kind = read(&text).unwrap().find("example.test/v1", "Mouse").unwrap().unwrap();
    assert_eq!(kind.plural, "mice");
    assert_eq!(kind.root.unwrap().properties["spec"].short_definition(), Some("Tail"));
}
