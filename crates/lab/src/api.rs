//! What a server says about its own API: its kinds, from discovery, and their definitions, from `/openapi/v2`.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde_json::{Map, Value};

use crate::server::ApiServer;

pub struct Kind {
    pub api_version: String,
    pub name: String,
    pub plural: String,
    pub namespaced: bool,
    pub definition: String,
    /// False for kinds such as TokenReview, which are never stored and so refuse a server-side apply.
    pub patchable: bool,
}

impl Kind {
    /// The API group, with `core` for the one that has no name.
    pub fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("core", |(group, _)| group)
    }

    /// The path of the kind's collection.
    pub fn collection(&self, namespace: &str) -> String {
        let root = group_path(&self.api_version);
        match self.namespaced {
            true => format!("{root}/namespaces/{namespace}/{}", self.plural),
            false => format!("{root}/{}", self.plural),
        }
    }
}

pub struct Api {
    pub kinds: Vec<Kind>,
    pub definitions: Map<String, Value>,
}

impl Api {
    pub fn discover(server: &ApiServer) -> Result<Self> {
        let Value::Object(definitions) = server.get("/openapi/v2")?.json()["definitions"].take() else {
            anyhow::bail!("/openapi/v2 has no definitions");
        };
        let groups = server.get("/apis")?.json();
        let versions = items(&groups["groups"]).iter().flat_map(|group| items(&group["versions"]));
        let mut kinds = Vec::new();
        for api_version in versions.map(|version| text(&version["groupVersion"])).chain(["v1"]) {
            let listing = server.get(&group_path(api_version))?.json();
            for resource in items(&listing["resources"]).iter().filter(|it| !text(&it["name"]).contains('/')) {
                let name = text(&resource["kind"]);
                kinds.push(Kind {
                    api_version: api_version.into(),
                    name: name.into(),
                    plural: text(&resource["name"]).into(),
                    namespaced: resource["namespaced"] == true,
                    definition: definition_of(&definitions, api_version, name)?,
                    patchable: items(&resource["verbs"]).iter().any(|verb| verb == "patch"),
                });
            }
        }
        kinds.sort_by(|a, b| (&a.api_version, &a.name).cmp(&(&b.api_version, &b.name)));
        Ok(Api { kinds, definitions })
    }

    pub fn kind_of(&self, object: &Value) -> Option<&Kind> {
        self.kinds.iter().find(|kind| object["apiVersion"] == *kind.api_version && object["kind"] == *kind.name)
    }

    /// The names of these definitions and of all that they refer to.
    pub fn reachable<'a>(&'a self, roots: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
        let mut pending: Vec<&str> = roots.into_iter().collect();
        let mut seen = BTreeSet::new();
        while let Some(name) = pending.pop() {
            if seen.insert(name) {
                collect_references(&self.definitions[name], &mut pending);
            }
        }
        seen
    }
}

pub fn group_path(api_version: &str) -> String {
    if api_version.contains('/') { format!("/apis/{api_version}") } else { format!("/api/{api_version}") }
}

/// The definition that a schema refers to, if it is a reference.
pub fn reference(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/definitions/")
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn collect_references<'a>(schema: &'a Value, found: &mut Vec<&'a str>) {
    found.extend(reference(schema));
    for child in schema.as_object().into_iter().flat_map(Map::values) {
        collect_references(child, found);
    }
}

fn definition_of(definitions: &Map<String, Value>, api_version: &str, kind: &str) -> Result<String> {
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let names_kind = |it: &Value| it["group"] == group && it["version"] == version && it["kind"] == kind;
    let found =
        definitions.iter().find(|(_, schema)| items(&schema["x-kubernetes-group-version-kind"]).iter().any(names_kind));
    found.map(|(name, _)| name.clone()).with_context(|| format!("/openapi/v2 does not define {api_version} {kind}"))
}
