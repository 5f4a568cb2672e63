//! The built-in kinds, as real kube-apiservers describe them.
//!
//! `data/built-in.txt` is generated. It has one record a line, so that a run parses only the definitions it needs.
//! Releases are given by their minor numbers. A field that only some of them have carries `"x-served": [first, last]`.
//!
//! ```text
//! kubernetes <the newest version>
//! recorded <release>...
//! kind <apiVersion> <Kind> <plural> <namespaced|cluster> <definition name> <first release> <last release>
//! def <definition name> <OpenAPI v2 JSON>
//! ```

use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use crate::definitions::Definitions;
use crate::openapi::{Document, Listed};
use crate::{KindName, Origin, Scope};

const TEXT: &str = include_str!("../data/built-in.txt");

static KINDS: LazyLock<Vec<(Listed, RangeInclusive<u32>)>> =
    LazyLock::new(|| records("kind ").filter_map(listed).collect());

/// The newest Kubernetes version that was recorded, such as `1.34.3`.
pub fn kubernetes_version() -> &'static str {
    records("kubernetes ").next().unwrap_or_default()
}

/// The kinds that need no schema input, on one release or another.
pub fn built_in_kinds() -> impl Iterator<Item = &'static KindName> {
    KINDS.iter().map(|(listed, _)| &listed.name)
}

/// In rising order.
pub(crate) fn recorded() -> &'static [u32] {
    static MINORS: LazyLock<Vec<u32>> =
        LazyLock::new(|| records("recorded ").take(1).flat_map(|it| it.split(' ')).flat_map(str::parse).collect());
    &MINORS
}

pub(crate) fn row(name: &KindName) -> Option<&'static (Listed, RangeInclusive<u32>)> {
    KINDS.iter().find(|(listed, _)| listed.name == *name)
}

/// What a release would answer to `/openapi/v2`. It must lie between the oldest and the newest that were recorded.
pub(crate) fn document(minor: u32) -> &'static Document {
    static DOCUMENTS: LazyLock<Vec<OnceLock<Document>>> =
        LazyLock::new(|| (0..=recorded()[recorded().len() - 1]).map(|_| OnceLock::new()).collect());
    DOCUMENTS[minor as usize].get_or_init(|| Document {
        origin: Origin::BuiltIn,
        kinds: KINDS.iter().filter(|(_, served)| served.contains(&minor)).map(|(listed, _)| listed.clone()).collect(),
        definitions: Definitions::embedded(records("def ").filter_map(|record| record.split_once(' ')), minor),
    })
}

fn records(tag: &'static str) -> impl Iterator<Item = &'static str> {
    TEXT.lines().filter_map(move |line| line.strip_prefix(tag))
}

fn listed(record: &str) -> Option<(Listed, RangeInclusive<u32>)> {
    let [api_version, kind, plural, scope, definition, first, last] = record.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let scope = if scope == "namespaced" { Scope::Namespaced } else { Scope::Cluster };
    let listed = Listed {
        name: KindName::new(api_version, kind),
        definition: definition.into(),
        served_at: Some((plural.to_owned(), scope)),
    };
    Some((listed, first.parse().ok()?..=last.parse().ok()?))
}
