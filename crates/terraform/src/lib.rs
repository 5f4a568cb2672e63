//! Terraform core, as far as Morphscope needs it.
//!
//! Terraform holds a provider to its word three times: the plan must agree with the configuration, the plan made
//! again during apply must agree with the first, and the result must agree with that. [`check`] has those rules and
//! their wording. [`plan_change`] is its side of planning a resource. [`read`] reads the JSON that Terraform writes: plans, state and provider schemas.

pub mod check;
mod ignore;
pub mod read;

mod action;
mod address;
mod change;
mod proposed;
mod resource_type;
mod schema;
mod terraform_data;

pub use action::Action;
pub use address::{Address, Mode};
pub use change::{Breach, Change, Rules, plan_change};
pub use ignore::{ignored_place, ignoring};
pub use proposed::deferred_read;
pub use resource_type::{PlanRequest, Planned, Providers, RemoteObject, ResourceType};
pub use schema::{Attribute, Block, Member, NestedBlock, Nesting};
pub use terraform_data::TerraformData;
