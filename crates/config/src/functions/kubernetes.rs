//! The Kubernetes provider's own functions.

use morphscope_cty::{Data, Name, Number, Type, Value};
use morphscope_syntax::{Content, Node, Resolved, SourceId, parse_yaml};

use super::Body::{Contextual, Pure};
use super::encoding::{decoded, unreadable};
use super::yaml::{self, Dialect};
use super::{Definition, Failure, Outcome, fail, string};
use crate::document::Locate;

pub const FUNCTIONS: &[Definition] = &[
    (
        "provider::kubernetes::manifest_decode(manifest string) any?",
        Contextual(|it, text, site| decoded(it, &text[0], site, one_manifest)),
    ),
    (
        "provider::kubernetes::manifest_decode_multi(manifest string) any?",
        Contextual(|it, text, site| decoded(it, &text[0], site, manifests)),
    ),
    ("provider::kubernetes::manifest_encode(manifest any) string?", Pure(manifest_encode)),
];

fn manifests(text: &str, locate: Locate<'_>) -> Outcome {
    let documents =
        parse_yaml(SourceId::default(), text).map_err(|it| unreadable(text, it).prefixed("Invalid YAML document: "))?;
    let documents = documents.iter().filter(|document| !document.is_null());
    let values: Vec<_> = documents.map(|document| as_kubernetes_reads(document, locate)).collect();
    values.iter().try_for_each(check_manifest)?;
    Ok(Value::tuple(values))
}

fn one_manifest(text: &str, locate: Locate<'_>) -> Outcome {
    match super::elements(&manifests(text, locate)?) {
        [only] => Ok(only.clone()),
        [] => fail("Invalid manifest: YAML document is empty"),
        _ => fail(
            "YAML manifest contains multiple resources: use decode_manifest_multi to decode manifests containing more than one resource",
        ),
    }
}

fn check_manifest(manifest: &Value) -> Result<(), Failure> {
    match ["apiVersion", "kind", "metadata"].into_iter().find(|field| manifest.get(field).is_none()) {
        Some(field) => fail(format!("Invalid Kubernetes manifest: missing field \"{field}\"")),
        None => Ok(()),
    }
}

/// The provider reads YAML by way of JSON, so `010` is eight and every number has been a `float64`.
fn as_kubernetes_reads(node: &Node, locate: Locate<'_>) -> Value {
    let member = |node| as_kubernetes_reads(node, locate);
    let value = match (&node.content, node.resolve()) {
        (Content::Sequence(items), _) => Value::tuple(items.iter().map(member).collect()),
        (Content::Mapping(entries), _) => {
            Value::object(entries.iter().map(|entry| (Name::from(entry.json_name()), member(&entry.value))).collect())
        }
        (_, Some(Resolved::Bool(truth))) => Value::bool(truth),
        (_, Some(Resolved::String(text))) => Value::string(text),
        (_, Some(Resolved::Number(digits))) => {
            Value::number(Number::from_f64(digits.parse().unwrap_or_default()).through_msgpack())
        }
        _ => Value::null(Type::Dynamic),
    };
    locate(value, node)
}

fn manifest_encode(arguments: &[Value]) -> Outcome {
    let value = &arguments[0];
    let manifests = match value.data() {
        _ if !value.is_wholly_known() => return Ok(Value::unknown(Type::String)),
        Data::Seq(manifests) => &manifests[..],
        _ => std::slice::from_ref(value),
    };
    manifests.iter().try_for_each(check_manifest)?;
    let separator = if value.as_seq().is_some() { "---\n" } else { "" };
    string(manifests.iter().map(|it| separator.to_owned() + &yaml::write(it, Dialect::Kubernetes)).collect::<String>())
}
