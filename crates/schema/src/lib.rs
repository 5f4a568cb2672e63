//! What a cluster knows about a kind: its schema, its scope and its plural.
//!
//! A [`SchemaInput`] is one pasted text: CRDs, a bare `openAPIV3Schema`, or a cluster's `/openapi/v2`. [`Schemas`]
//! searches several of them, and the built-in kinds of a [`Kubernetes`] release, in the order that the provider would. A schema
//! tree is built on the first look-up of its kind and then shared. It has no `$ref` left in it, and is at most
//! [`DEPTH`](morphscope_syntax::limits::DEPTH) levels deep, so that callers may simply recurse.

mod bare;
mod built_in;
mod convert;
mod crd;
mod definitions;
mod input;
mod kind;
mod kubernetes;
mod lookup;
mod openapi;
mod tree;
mod trim;

pub use built_in::{built_in_kinds, kubernetes_version};
pub use input::SchemaInput;
pub use kind::{Kind, KindName, Origin, Scope, is_refusal};
pub use kubernetes::Kubernetes;
pub use lookup::Schemas;
pub use tree::{Additional, CelRule, Name, Schema, SchemaType, Validation};
pub use trim::{Written, each_version, trim};
