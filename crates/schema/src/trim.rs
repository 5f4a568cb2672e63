//! A schema input without what cannot change a result: prose, other kinds, and other versions.

use std::collections::{BTreeSet, HashMap};

use morphscope_syntax::{Node, Source, read_documents};

use crate::bare::{FileName, unconverted};
use crate::input::{is_crd, is_schema, listed_objects};
use crate::lookup::OBJECT_META;
use crate::openapi::{KIND_EXTENSION, collection};
use crate::{KindName, crd};

/// Keywords for people and for tools other than the provider and the API server.
const PROSE: [&str; 6] = ["description", "title", "example", "externalDocs", "$schema", "x-kubernetes-unions"];

/// The input as YAML, with only what describes these kinds. It is empty if nothing does, and `None` if the input has
/// nothing to lose or cannot be read. CRDs stay valid for an API server.
pub fn trim(source: &Source, kinds: &BTreeSet<KindName>) -> Option<String> {
    let documents = read_documents(source).ok()?;
    let mut trimmed = Vec::new();
    documents.iter().for_each(|document| add(document, kinds, &mut trimmed));
    (trimmed != documents).then(|| trimmed.iter().map(Node::to_yaml_text).collect::<Vec<_>>().join("---\n"))
}

/// Each version of each CRD in a file as a CRD of its own, trimmed, in YAML. A bare schema gives itself, in JSON, if its
/// path names a group, a kind and a version; that kind is in lower case. What cannot be read gives nothing.
pub fn each_version(source: &Source) -> Vec<(KindName, Written)> {
    let mut found = Vec::new();
    for document in read_documents(source).unwrap_or_default().iter().flat_map(Node::objects) {
        if let Some(spec) = document.get("spec").filter(|_| is_crd(document)) {
            for version in crd::versions(document).unwrap_or_default() {
                let alone = with_versions(document, spec, |it| it.get_str("name") == Some(version.name.version()));
                found.push((version.name, Written::Crd(alone.to_yaml_text())));
            }
        } else if let FileName { group: Some(group), version: Some(version), kind, .. } = FileName::of(&source.name)
            && is_schema(document)
        {
            let text = trim_schema(&unconverted(document)).to_json_text();
            found.push((KindName::from_parts(&group, &version, &kind), Written::Bare(text)));
        }
    }
    found
}

/// The text of one version's schema.
pub enum Written {
    Crd(String),
    Bare(String),
}

fn add(document: &Node, kinds: &BTreeSet<KindName>, trimmed: &mut Vec<Node>) {
    if is_crd(document) {
        trimmed.extend(trim_crd(document, kinds));
    } else if let Some(items) = listed_objects(document) {
        items.iter().for_each(|item| add(item, kinds, trimmed));
    } else if is_schema(document) {
        trimmed.push(trim_schema(document));
    } else if document.get("definitions").is_some() {
        trimmed.push(trim_openapi(document, kinds));
    } else if document.get("kind").is_none() {
        trimmed.push(trim_holder(document));
    }
}

fn trim_crd(crd: &Node, kinds: &BTreeSet<KindName>) -> Option<Node> {
    let spec = crd.get("spec")?;
    let (group, kind) = (spec.get_str("group")?, spec.at(&["names", "kind"])?.as_str()?);
    let wanted: Vec<_> = kinds.iter().filter(|name| name.group() == group && name.kind == kind).collect();
    let served = crd::versions(crd).ok().filter(|_| !wanted.is_empty())?;
    // That a version is not served shows only beside those that are.
    let serves_all = wanted.iter().all(|&name| served.iter().any(|version| version.is_served && version.name == *name));
    let is_wanted =
        |version: &Node| !serves_all || wanted.iter().any(|name| version.get_str("name") == Some(name.version()));

    Some(with_versions(crd, spec, is_wanted))
}

fn with_versions(crd: &Node, spec: &Node, is_wanted: impl Fn(&Node) -> bool) -> Node {
    let spec = spec.edit_entries(|key, value| match key {
        "group" | "scope" | "version" | "preserveUnknownFields" | "subresources" => Some(value.clone()),
        "names" => Some(value.only(&["kind", "plural", "singular"])),
        "validation" => Some(trim_holder(value)),
        "versions" => Some(with_storage(&value.edit_items(|version| is_wanted(version).then(|| trim_holder(version))))),
        _ => None,
    });
    crd.edit_entries(|key, value| match key {
        "apiVersion" | "kind" => Some(value.clone()),
        "metadata" => Some(trim_metadata(value)),
        "spec" => Some(spec.clone()),
        _ => None,
    })
}

/// An API server refuses a CRD of a `k8s.io` group without this annotation.
fn trim_metadata(metadata: &Node) -> Node {
    metadata.edit_entries(|key, value| match key {
        "name" => Some(value.clone()),
        "annotations" => Some(value.only(&["api-approved.kubernetes.io"])).filter(|kept| !kept.entries().is_empty()),
        _ => None,
    })
}

/// One version must be the stored one, and that may have been among those left out.
fn with_storage(versions: &Node) -> Node {
    let mut has_one =
        versions.items().iter().any(|version| version.get("storage").and_then(Node::as_bool) == Some(true));
    versions.edit_items(|version| {
        let served = version
            .get("served")
            .filter(|served| served.as_bool() == Some(true) && !std::mem::replace(&mut has_one, true));
        Some(version.edit_entries(|key, value| Some(served.filter(|_| key == "storage").unwrap_or(value).clone())))
    })
}

/// A version of a CRD, or any level between that and its schema.
fn trim_holder(holder: &Node) -> Node {
    holder.edit_entries(|key, value| match key {
        "name" | "served" | "storage" => Some(value.clone()),
        "subresources" => Some(value.only(&["status"])),
        "schema" | "validation" => Some(trim_holder(value)),
        "openAPIV3Schema" => Some(trim_schema(value)),
        _ => None,
    })
}

fn trim_schema(schema: &Node) -> Node {
    schema.edit_entries(|keyword, value| match keyword {
        _ if PROSE.contains(&keyword) => None,
        "properties" => Some(value.edit_entries(|_, property| Some(trim_schema(property)))),
        "items" | "additionalProperties" | "not" => Some(trim_schema(value)),
        "allOf" | "anyOf" | "oneOf" => Some(value.edit_items(|alternative| Some(trim_schema(alternative)))),
        _ => Some(value.clone()),
    })
}

fn trim_openapi(document: &Node, kinds: &BTreeSet<KindName>) -> Node {
    let section = |key| document.get(key).map(Node::entries).unwrap_or_default();
    let definitions: HashMap<_, _> = section("definitions").iter().map(|entry| (entry.name(), &entry.value)).collect();
    let listed = crate::openapi::Document::read(document).kinds;
    let roots = listed.iter().filter(|listed| kinds.contains(&listed.name)).map(|listed| &*listed.definition);
    let mut pending: Vec<&str> = roots.chain([OBJECT_META]).collect();
    let mut reached = BTreeSet::new();
    while let Some(name) = pending.pop() {
        if let Some(definition) = definitions.get(name).filter(|_| reached.insert(name)) {
            add_references(definition, &mut pending);
        }
    }
    let is_wanted = |path: &&_| collection(path).is_some_and(|(name, _)| kinds.contains(&name));
    let paths: BTreeSet<&str> = section("paths").iter().filter(is_wanted).map(|path| path.name()).collect();
    let trim_path =
        |path: &Node| path.edit_entries(|verb, operation| (verb == "post").then(|| operation.only(&[KIND_EXTENSION])));

    document.edit_entries(|key, value| match key {
        "swagger" => Some(value.clone()),
        "paths" => Some(value.edit_entries(|name, path| paths.contains(name).then(|| trim_path(path)))),
        "definitions" => Some(value.edit_entries(|name, schema| reached.contains(name).then(|| trim_schema(schema)))),
        _ => None,
    })
}

fn add_references<'a>(node: &'a Node, names: &mut Vec<&'a str>) {
    names.extend(node.get_str("$ref").and_then(|target| target.rsplit('/').next()));
    let members = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
    members.for_each(|member| add_references(member, names));
}
