//! A provider's side of a typed resource, as far as its schema decides it.
//!
//! Most providers are built on the plugin SDK, which plans by comparing the configuration with the state, and cannot
//! tell null from zero. The rest use the plugin framework. What a provider does in its own code cannot be known from a
//! schema. For hashicorp/kubernetes, the schemas are built in, with the little of its code that bears on a plan.

mod framework;
mod generic;
mod kubernetes;
mod legacy;
mod result;
mod validate;
mod zero;

pub use generic::SchemaOnly;
pub use kubernetes::{KubernetesType, PROBED_RELEASE};
pub use zero::equivalent;
