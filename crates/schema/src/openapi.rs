//! A cluster's `/openapi/v2`: definitions that name their kind, and paths that give each kind's plural and scope.

use std::collections::HashMap;

use morphscope_syntax::{Entry, Node, Problem};

use crate::definitions::Definitions;
use crate::{Kind, KindName, Name, Origin, Scope};

pub(crate) const KIND_EXTENSION: &str = "x-kubernetes-group-version-kind";

/// The Go packages of built-in kinds. A custom resource's definition is named after its group instead.
const BUILT_IN_PACKAGES: [&str; 4] =
    ["io.k8s.api.", "io.k8s.apiextensions-apiserver.", "io.k8s.apimachinery.", "io.k8s.kube-aggregator."];

pub(crate) struct Document {
    pub origin: Origin,
    pub kinds: Vec<Listed>,
    pub definitions: Definitions,
}

#[derive(Clone)]
pub(crate) struct Listed {
    pub name: KindName,
    pub definition: Name,
    /// The plural and the scope, unless the document has been stripped of its paths.
    pub served_at: Option<(String, Scope)>,
}

impl Document {
    pub fn read(root: &Node) -> Document {
        let section = |key| root.get(key).map(Node::entries).unwrap_or_default();
        let collections: HashMap<_, _> = section("paths").iter().filter_map(collection).collect();
        let mut kinds = Vec::new();
        for definition in section("definitions") {
            let names = definition.value.get(KIND_EXTENSION).map(Node::items).unwrap_or_default();
            for name in names.iter().filter_map(kind_name) {
                let served_at = collections.get(&name).cloned();
                // Lists and options name a kind too, but nothing is created from them.
                if served_at.is_some() || collections.is_empty() {
                    kinds.push(Listed { name, definition: definition.name().into(), served_at });
                }
            }
        }
        Document {
            origin: Origin::OpenApi(root.span.source),
            kinds,
            definitions: Definitions::pasted(section("definitions")),
        }
    }

    pub fn listed(&self, name: &KindName) -> Option<&Listed> {
        self.kinds.iter().find(|listed| listed.name == *name)
    }

    pub fn find(&self, name: &KindName) -> Result<Option<Kind>, Problem> {
        let Some(listed) = self.listed(name) else { return Ok(None) };
        let root = self.definitions.tree(&listed.definition)?;
        let served_at = listed.served_at.as_ref().or_else(|| crate::built_in::row(name)?.0.served_at.as_ref());
        Ok(Some(Kind {
            name: name.clone(),
            plural: served_at.map_or_else(|| name.guessed_plural(), |(plural, _)| plural.clone()),
            scope: served_at.map(|&(_, scope)| scope),
            origin: self.origin,
            custom: !BUILT_IN_PACKAGES.iter().any(|package| listed.definition.starts_with(package)),
            status_subresource: root.as_ref().is_some_and(|root| root.property("status").is_some()),
            preserve_unknown_fields: false,
            span: root.as_ref().and_then(|root| root.key_span),
            root,
        }))
    }
}

fn kind_name(node: &Node) -> Option<KindName> {
    Some(KindName::from_parts(
        node.get_str("group").unwrap_or_default(),
        node.get_str("version")?,
        node.get_str("kind")?,
    ))
}

/// Reads a path at which objects are created, such as `/apis/apps/v1/namespaces/{namespace}/deployments`.
pub(crate) fn collection(path: &Entry) -> Option<(KindName, (String, Scope))> {
    let name = kind_name(path.value.at(&["post", KIND_EXTENSION])?)?;
    let (parent, plural) = path.name().rsplit_once('/').filter(|(parent, _)| !parent.contains("{name}"))?;
    let scope = if parent.ends_with("{namespace}") { Scope::Namespaced } else { Scope::Cluster };
    Some((name, (plural.to_owned(), scope)))
}
