//! From a scenario's inputs to a typed run of one resource on one release of the provider.
//!
//! [`Evidence::gather`] reads the inputs, and [`Run::of`] plays Terraform's part. [`TypedReplay`] does both for typed resources. Nothing here names a cause.

mod cache;
pub mod describe;
mod evidence;
mod other_manager;
mod run;
mod typed;

pub use cache::{Cache, Memo};
pub use evidence::{
    Earlier, Evidence, Holder, Installation, Recorded, Resource, context_of, is_chosen, kubernetes_for, release_for,
    wanted_files, wanted_schemas,
};
pub use morphscope_config::Wanted;
pub use morphscope_sdk::{PROBED_RELEASE, equivalent};
pub use other_manager::changed_by_other;
pub use run::{Answer, Breach, Doubt, Drift, Ending, Run};
pub use typed::{Reach, TypedReplay, TypedRun, has_built_in_schema, has_typed_resources};
