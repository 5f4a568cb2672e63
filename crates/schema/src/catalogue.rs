//! The built-in kinds, as a real kube-apiserver describes them.
//!
//! `data/catalogue.txt` is generated. It has one record a line, so that a run parses only the definitions it needs:
//!
//! ```text
//! kubernetes <version>
//! kind <apiVersion> <Kind> <plural> <namespaced|cluster> <definition name>
//! def <definition name> <OpenAPI v2 JSON>
//! ```

use std::sync::LazyLock;

use crate::definitions::Definitions;
use crate::openapi::{Document, Listed};
use crate::{KindName, Origin, Scope};

const TEXT: &str = include_str!("../data/catalogue.txt");

pub(crate) static CATALOGUE: LazyLock<Document> = LazyLock::new(|| Document {
    origin: Origin::Catalogue,
    kinds: records("kind ").filter_map(listed).collect(),
    definitions: Definitions::embedded(records("def ").filter_map(|record| record.split_once(' '))),
});

/// The Kubernetes release that the catalogue describes, such as `1.34.3`.
pub fn kubernetes_version() -> &'static str {
    records("kubernetes ").next().unwrap_or_default()
}

/// The kinds that need no schema input.
pub fn built_in_kinds() -> impl Iterator<Item = &'static KindName> {
    CATALOGUE.kinds.iter().map(|listed| &listed.name)
}

fn records(tag: &'static str) -> impl Iterator<Item = &'static str> {
    TEXT.lines().filter_map(move |line| line.strip_prefix(tag))
}

fn listed(record: &str) -> Option<Listed> {
    let [api_version, kind, plural, scope, definition] = record.split(' ').collect::<Vec<_>>()[..] else { return None };
    let scope = if scope == "namespaced" { Scope::Namespaced } else { Scope::Cluster };
    Some(Listed {
        name: KindName::new(api_version, kind),
        definition: definition.into(),
        served_at: Some((plural.to_owned(), scope)),
    })
}
