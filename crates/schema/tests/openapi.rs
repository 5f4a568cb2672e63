use morphscope_schema::{Kind, Kubernetes, Origin, SchemaType, Schemas, Scope, built_in_kinds, kubernetes_version};
use morphscope_syntax::Problem;
use serde_json::{Value as Json, json};

use crate::{SOURCE, read};

fn reference(name: impl std::fmt::Display) -> Json {
    json!({"$ref": format!("#/definitions/{name}")})
}

/// Looks up a ConfigMap whose `data` is the definition `d0`.
fn config_map(mut definitions: Json) -> Result<Kind, Problem> {
    let name = json!({"group": "", "version": "v1", "kind": "ConfigMap"});
    definitions["io.k8s.api.core.v1.ConfigMap"] =
        json!({"type": "object", "properties": {"data": reference("d0")}, "x-kubernetes-group-version-kind": [name]});
    let paths = json!({"/api/v1/maps": {"post": {"x-kubernetes-group-version-kind": name}}});
    let document = json!({"swagger": "2.0", "paths": paths, "definitions": definitions});
    Ok(read(&document.to_string())?.find("v1", "ConfigMap")?.unwrap())
}

#[test]
fn every_built_in_kind_resolves() {
    assert!(kubernetes_version().starts_with("1."));
    assert!(built_in_kinds().count() > 50);
    for name in built_in_kinds() {
        let mut schemas = Schemas::default();
        for release in Kubernetes::modelled() {
            schemas.kubernetes = release;
            let kind = schemas.find(&name.api_version, &name.kind).unwrap();
            assert_eq!(kind.is_some(), Kubernetes::serving(name).unwrap().contains(&release), "{name} {release}");
            assert!(
                kind.is_none_or(|kind| !kind.custom && kind.root.unwrap().property("metadata").is_some()),
                "{name}"
            );
        }
    }
}

#[test]
fn references_keep_the_name_of_their_definition() {
    let quota = Schemas::default().find("v1", "ResourceQuota").unwrap().unwrap();
    assert_eq!((quota.plural.as_str(), quota.scope), ("resourcequotas", Some(Scope::Namespaced)));
    let root = quota.root.unwrap();
    let quantity = root.properties["spec"].properties["hard"].values().unwrap();
    assert_eq!(
        (quantity.short_definition(), quantity.ty, quantity.span),
        (Some("Quantity"), Some(SchemaType::String), None)
    );
    assert!(Schemas::default().object_meta().property("labels").is_some());
}

#[test]
fn a_pasted_document_overrides_the_built_in_kinds_and_unused_faults_do_no_harm() {
    let kind = config_map(json!({"d0": {"type": "boolean"}, "unused": reference("unused")})).unwrap();
    assert_eq!(
        (kind.origin, kind.plural.as_str(), kind.scope),
        (Origin::OpenApi(SOURCE), "maps", Some(Scope::Cluster))
    );
    let data = &kind.root.unwrap().properties["data"];
    assert!(data.ty == Some(SchemaType::Boolean) && data.span.is_some());
}

#[test]
fn bad_references_are_named() {
    let message = |definitions| config_map(definitions).unwrap_err().message;
    assert_eq!(
        message(json!({"d0": {"items": reference("d1")}, "d1": reference("d0")})),
        "This `$ref` is recursive: d0 → d1 → d0."
    );
    assert!(message(json!({})).contains("does not define"));

    let chain = |length, link: fn(Json) -> Json| -> Json {
        let definition = |level| if level < length { link(reference(format!("d{}", level + 1))) } else { json!({}) };
        (0..=length).map(|level| (format!("d{level}"), definition(level))).collect()
    };
    assert!(message(chain(40, |next| json!({"properties": {"a": next, "b": next}}))).contains("expands to more than"));
    assert!(message(chain(5000, |next| json!({"items": {"items": next}}))).contains("nested more than"));
    assert!(message(chain(5000, |next| next)).contains("one after another"));
}
