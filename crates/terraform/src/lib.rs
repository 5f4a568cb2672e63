//! Terraform core, as far as Morphscope needs it.
//!
//! Terraform holds a provider to its word three times: the plan must agree with the configuration, the plan made
//! again during apply must agree with the first, and the result must agree with that. [`check`] has those rules and
//! their wording. [`read`] reads the JSON that Terraform writes: plans, state and provider schemas.

pub mod check;
mod ignore;
pub mod read;

mod action;
mod address;
mod schema;

pub use action::Action;
pub use address::{Address, Mode};
pub use ignore::{ignored_place, ignoring};
pub use schema::{Attribute, Block, NestedBlock, Nesting};
