//! Readers of the JSON that Terraform and OpenTofu write.
//!
//! Plan JSON and `terraform show -json` carry no types, so their values come out as objects and tuples, with nulls
//! and unknowns of no type. [`with_type`] gives them the types of a schema. Every value's origin is its span in the
//! text. A resource's values are built only when asked for, as a plan may hold thousands of resources.

mod configuration;
mod json;
mod plan;
mod provider_schemas;
mod snapshot;
mod state;
mod typing;

pub use configuration::{Argument, Module, ModuleCall, ResourceConfig};
pub use plan::{Plan, ProviderConfig, ResourceChange};
pub use provider_schemas::{ProviderSchemas, read_block};
pub use snapshot::PlanOrState;
pub use state::{State, StateResource};
pub use typing::{common_type, with_type};
