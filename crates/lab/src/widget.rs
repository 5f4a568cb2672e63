//! The custom resource on which the lab tries schemas of its own.

use serde_json::{Value, json};

/// The CRD of a namespaced `Widget`, at `v1` in this group, whose `spec` has this schema.
pub fn crd(group: &str, spec: &Value) -> Value {
    let (text, object) = (json!({"type": "string"}), json!({"type": "object"}));
    let properties = json!({"apiVersion": text, "kind": text, "metadata": object, "spec": spec});
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": properties}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("widgets.{group}")},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": "Widget", "plural": "widgets"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })
}

/// Where the server keeps the one named `demo`.
pub fn path(group: &str) -> String {
    format!("/apis/{group}/v1/namespaces/default/widgets/demo")
}
