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
    /// A bare `openAPIV3Schema`, for the kind that its file names, or else for whichever has no other schema.
    Bare(SourceId),
    /// A cluster's `/openapi/v2`. For a custom resource this lacks the CRD's defaults and `nullable`.
    OpenApi(SourceId),
    /// A CRD that the configuration installs, by itself or through a chart.
    Installed,
    /// A catalogue's copy, which may be of another release than the cluster's CRD.
    Catalogue {
        source: SourceId,
        /// False for a version that the copy describes and no longer serves.
        is_served: bool,
    },
    BuiltIn,
}

impl Origin {
    pub fn source(self) -> Option<SourceId> {
        match self {
            Origin::Crd(source) | Origin::Bare(source) | Origin::OpenApi(source) | Origin::Catalogue { source, .. } => {
                Some(source)
            }
            Origin::Installed | Origin::BuiltIn => None,
        }
    }
}

impl KindName {
    pub fn new(api_version: impl Into<String>, kind: impl Into<String>) -> KindName {
        KindName { api_version: api_version.into(), kind: kind.into() }
    }

    pub fn from_parts(group: &str, version: &str, kind: &str) -> KindName {
        KindName::new(if group.is_empty() { version.to_owned() } else { format!("{group}/{version}") }, kind)
    }

    /// Empty for the core group.
    pub fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }

    /// Whether a CRD could have this group: it needs a domain name.
    pub fn is_custom_group(group: &str) -> bool {
        let is_label = |label: &str| {
            !label.is_empty() && label.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-')
        };
        group.split('.').all(is_label)
            && group.rsplit_once('.').is_some_and(|(_, last)| last.starts_with(char::is_alphabetic))
    }

    /// Whether both are the same kind, in whichever version.
    pub fn is_version_of(&self, other: &KindName) -> bool {
        self.kind == other.kind && self.group() == other.group()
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
