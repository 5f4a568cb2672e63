//! CustomResourceDefinitions, `v1` and `v1beta1`. In the latter, a schema and subresources may serve all versions.

use std::sync::{Arc, OnceLock};

use morphscope_syntax::{Entry, Node, Problem, Span};

use crate::convert::Converter;
use crate::{Kind, KindName, Origin, Schema, Scope};

/// A schema that is converted when it is first needed: a bundle holds many, and a run uses one.
pub(crate) struct LazySchema {
    node: Node,
    key: Option<Entry>,
    converted: OnceLock<Result<Arc<Schema>, Problem>>,
}

impl LazySchema {
    pub fn under_key(entry: &Entry) -> LazySchema {
        LazySchema { node: entry.value.clone(), key: Some(entry.clone()), converted: OnceLock::new() }
    }

    pub fn whole(document: &Node) -> LazySchema {
        LazySchema { node: crate::bare::unconverted(document), key: None, converted: OnceLock::new() }
    }

    pub fn get(&self) -> Result<Arc<Schema>, Problem> {
        self.converted.get_or_init(|| Converter::new(None).shared(&self.node, self.key.as_ref())).clone()
    }
}

/// One version of a CRD.
pub(crate) struct Version {
    pub name: KindName,
    pub is_served: bool,
    plural: String,
    scope: Scope,
    schema: Option<LazySchema>,
    status_subresource: bool,
    preserve_unknown_fields: bool,
    span: Span,
}

impl Version {
    pub fn kind(&self) -> Result<Kind, Problem> {
        Ok(Kind {
            name: self.name.clone(),
            plural: self.plural.clone(),
            scope: Some(self.scope),
            origin: Origin::Crd(self.span.source),
            custom: true,
            root: self.schema.as_ref().map(LazySchema::get).transpose()?,
            status_subresource: self.status_subresource,
            preserve_unknown_fields: self.preserve_unknown_fields,
            span: Some(self.span),
        })
    }
}

/// The versions of a CRD, served or not.
pub(crate) fn versions(crd: &Node) -> Result<Vec<Version>, Problem> {
    let spec = required(crd, &["spec"])?;
    let group = required_text(crd, &["spec", "group"])?;
    let kind = required_text(crd, &["spec", "names", "kind"])?;
    let scope = scope(spec)?;
    let is_beta = crd.get_str("apiVersion").is_some_and(|api_version| api_version.ends_with("v1beta1"));
    let preserve_unknown_fields = spec.get("preserveUnknownFields").and_then(Node::as_bool).unwrap_or(is_beta);

    let version = |name: &Node, own: Option<&Node>| {
        let setting = |own_key, shared_key| own.and_then(|own| own.get(own_key)).or(spec.get(shared_key));
        let schema = setting("schema", "validation").and_then(|schema| schema.entry("openAPIV3Schema"));
        let status = setting("subresources", "subresources").and_then(|subresources| subresources.get("status"));
        let kind_name = KindName::from_parts(group, name.text().map_or("", |text| text), kind);
        let plural = spec.at(&["names", "plural"]).and_then(Node::as_str);
        Version {
            plural: plural.map_or_else(|| kind_name.guessed_plural(), str::to_owned),
            name: kind_name,
            is_served: own.and_then(|own| own.get("served")?.as_bool()) != Some(false),
            scope,
            schema: schema.filter(|entry| !entry.value.is_null()).map(LazySchema::under_key),
            status_subresource: status.is_some_and(|status| !status.is_null()),
            preserve_unknown_fields,
            span: name.span,
        }
    };

    match (spec.get("versions").map(Node::items).unwrap_or_default(), spec.get("version")) {
        ([], Some(only)) => Ok(vec![version(only, None)]),
        ([], None) => Err(missing(spec, "spec.versions")),
        (listed, _) => listed
            .iter()
            .map(|own| Ok(version(own.get("name").ok_or_else(|| missing(own, "name for this version"))?, Some(own))))
            .collect(),
    }
}

fn scope(spec: &Node) -> Result<Scope, Problem> {
    let Some(scope) = spec.get("scope") else { return Ok(Scope::Namespaced) };
    match scope.as_str() {
        Some("Namespaced") => Ok(Scope::Namespaced),
        Some("Cluster") => Ok(Scope::Cluster),
        _ => Err(Problem::new(scope.span, "A CRD's `scope` must be `Namespaced` or `Cluster`.")),
    }
}

fn required<'a>(crd: &'a Node, keys: &[&str]) -> Result<&'a Node, Problem> {
    crd.at(keys).ok_or_else(|| missing(crd, &keys.join(".")))
}

fn required_text<'a>(crd: &'a Node, keys: &[&str]) -> Result<&'a str, Problem> {
    let node = required(crd, keys)?;
    node.as_str().ok_or_else(|| Problem::new(node.span, format!("A CRD's `{}` must be a string.", keys.join("."))))
}

/// Points at the first line of what lacks the field, since all of a CRD would fill many screens.
fn missing(parent: &Node, field: &str) -> Problem {
    let span = parent.entries().first().map_or(parent.span, |first| first.key.span);
    Problem::new(span, format!("This CRD has no {field}."))
}
