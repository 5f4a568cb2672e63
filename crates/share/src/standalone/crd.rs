//! A CRD that an API server of today accepts, from whichever form the schema came in.

use std::collections::BTreeSet;

use morphscope_report::Scenario;
use morphscope_schema::{Additional, Kind, Origin, Schema, Scope};
use morphscope_syntax::{SourceId, parse_json, read_documents};
use serde_json::{Value as Json, json};

/// `None` for a built-in kind.
pub(super) fn text(scenario: &Scenario, kind: &Kind, has_namespace: bool) -> Option<String> {
    kind.custom.then(|| given(scenario, kind).or_else(|| written(kind, has_namespace)))?
}

fn given(scenario: &Scenario, kind: &Kind) -> Option<String> {
    let (Origin::Crd(id) | Origin::Catalogue { source: id, is_served: true }) = kind.origin else { return None };
    let source = scenario.source(id)?;
    // An update may come from another version.
    let input = morphscope_schema::SchemaInput::read(&source).ok()?;
    let versions = input.kinds().filter(|name| name.kind == kind.name.kind && name.group() == kind.name.group());
    let trimmed = morphscope_schema::trim(&source, &versions.cloned().collect::<BTreeSet<_>>());
    let source = morphscope_syntax::Source::new(id, "", trimmed.as_deref().unwrap_or(&source.text));
    let crd = read_documents(&source).ok()?.pop()?;
    let is_current =
        crd.get_str("apiVersion") == Some("apiextensions.k8s.io/v1") && crd.at(&["metadata", "name"]).is_some();
    is_current.then(|| crd.to_yaml_text())
}

fn written(kind: &Kind, has_namespace: bool) -> Option<String> {
    let group = kind.name.group();
    let mut root = kind.root.as_deref().map_or_else(|| json!({"x-kubernetes-preserve-unknown-fields": true}), keywords);
    root["type"] = json!("object");
    if let Some(metadata) = root.pointer_mut("/properties/metadata") {
        *metadata = json!({"type": "object"});
    }
    let mut version =
        json!({"name": kind.name.version(), "served": true, "storage": true, "schema": {"openAPIV3Schema": root}});
    if kind.status_subresource {
        version["subresources"] = json!({"status": {}});
    }
    let mut metadata = json!({"name": format!("{}.{group}", kind.plural)});
    if group.ends_with("k8s.io") || group.ends_with("kubernetes.io") {
        metadata["annotations"] = json!({"api-approved.kubernetes.io": "unapproved, for a reproduction"});
    }
    let scope =
        if kind.scope.map_or(has_namespace, |scope| scope == Scope::Namespaced) { "Namespaced" } else { "Cluster" };
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": metadata,
        "spec": {"group": group, "scope": scope, "names": {"kind": kind.name.kind, "plural": kind.plural}, "versions": [version]},
    });
    Some(parse_json(SourceId::default(), &crd.to_string()).ok()?.to_yaml_text())
}

/// The keywords that shape a value. Those that only refuse one are left out, but for `required`, which list keys need.
fn keywords(schema: &Schema) -> Json {
    let properties: Json = schema.properties.iter().map(|(name, property)| (&**name, keywords(property))).collect();
    let is_free = schema.preserve_unknown_fields || (schema.ty.is_none() && !schema.int_or_string);
    let all = [
        ("type", json!(schema.ty.map(|ty| ty.name()))),
        ("format", json!(schema.format)),
        ("properties", if schema.properties.is_empty() { Json::Null } else { properties }),
        ("items", json!(schema.items.as_deref().map(keywords))),
        ("required", json!(Some(&schema.required).filter(|names| !names.is_empty()))),
        ("nullable", json!(schema.nullable.then_some(true))),
        ("default", json!(schema.default)),
        ("x-kubernetes-preserve-unknown-fields", json!(is_free.then_some(true))),
        ("x-kubernetes-int-or-string", json!(schema.int_or_string.then_some(true))),
        ("x-kubernetes-embedded-resource", json!(schema.embedded_resource.then_some(true))),
        ("x-kubernetes-list-type", json!(schema.list_type)),
        ("x-kubernetes-list-map-keys", json!(Some(&schema.list_map_keys).filter(|names| !names.is_empty()))),
        ("x-kubernetes-map-type", json!(schema.map_type)),
        (
            "additionalProperties",
            match &schema.additional {
                Additional::Absent => Json::Null,
                Additional::Allowed(allowed) => json!(allowed),
                Additional::Schema(values) => keywords(values),
            },
        ),
    ];
    all.into_iter().filter(|(_, value)| !value.is_null()).collect()
}
