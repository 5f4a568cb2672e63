//! The result of a look-up.

use std::fmt;
use std::sync::Arc;

use morphscope_syntax::{SourceId, Span};

use crate::Schema;

/// One version of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub name: KindName,
    /// Guessed from the kind where the input does not say.
    pub plural: String,
    /// `None` where the input does not say, as a bare schema does not.
    pub scope: Option<Scope>,
    pub origin: Origin,
    /// A custom resource, even if its schema came from `/openapi/v2`.
    pub custom: bool,
    /// `None` for a version of a CRD that has no schema.
    pub root: Option<Arc<Schema>>,
    pub status_subresource: bool,
    /// The CRD's own `spec.preserveUnknownFields`, which turns pruning off. It is the default in `v1beta1`.
    pub preserve_unknown_fields: bool,
    /// Where the input declares this version.
    pub span: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KindName {
    pub api_version: String,
    pub kind: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Namespaced,
    Cluster,
}

/// Where a schema was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Crd(SourceId),
    /// A bare `openAPIV3Schema`, which is taken to describe whichever kind has no other schema.
    Bare(SourceId),
    /// A cluster's `/openapi/v2`. For a custom resource this lacks the CRD's defaults and `nullable`.
    OpenApi(SourceId),
    /// The catalogue of built-in kinds.
    Catalogue,
}

impl Origin {
    pub fn source(self) -> Option<SourceId> {
        match self {
            Origin::Crd(source) | Origin::Bare(source) | Origin::OpenApi(source) => Some(source),
            Origin::Catalogue => None,
        }
    }
}

impl KindName {
    pub fn new(api_version: impl Into<String>, kind: impl Into<String>) -> KindName {
        KindName { api_version: api_version.into(), kind: kind.into() }
    }

    pub(crate) fn from_parts(group: &str, version: &str, kind: &str) -> KindName {
        KindName::new(if group.is_empty() { version.to_owned() } else { format!("{group}/{version}") }, kind)
    }

    /// Empty for the core group.
    pub fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }

    pub fn version(&self) -> &str {
        self.api_version.split_once('/').map_or(&self.api_version, |(_, version)| version)
    }

    /// The plural that most CRDs would choose.
    pub fn guessed_plural(&self) -> String {
        let singular = self.kind.to_lowercase();
        match singular.strip_suffix('y') {
            Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
            _ if ["s", "x", "ch", "sh"].iter().any(|ending| singular.ends_with(ending)) => format!("{singular}es"),
            _ => format!("{singular}s"),
        }
    }
}

impl fmt::Display for KindName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.api_version, self.kind)
    }
}

/// Whether an answer of the API server is a refusal: a core `Status`, and not some group's own kind of that name.
pub fn is_refusal(answer: &serde_json::Value) -> bool {
    answer["kind"] == "Status" && answer["apiVersion"].as_str().is_none_or(|version| version == "v1")
}
