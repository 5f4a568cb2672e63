//! Terraform core's consistency checks.
//!
//! Checking is apart from wording: [`attribute`], [`resource`] and [`planned_attribute`] return [`Inconsistency`]
//! values, and a [`Check`] turns those into the diagnostics that Terraform 1.15 prints. [`differences`] goes on
//! where Terraform stops.

mod blocks;
mod differences;
mod inconsistency;
mod mismatch;
mod sets;
mod valid_plan;
mod values;
mod wording;

pub use blocks::resource;
pub use differences::{Difference, DifferenceKind, differences};
pub use inconsistency::{Inconsistency, Kind};
pub use valid_plan::planned_attribute;
pub use values::{attribute, value};
pub use wording::{Check, Subject, changed_action, path_text};
