//! The Terraform language, with unknowns.
//!
//! [`parse`] takes in each file, and [`evaluate`] gives every `kubernetes_manifest` as the provider would receive it,
//! at plan and at apply. Whatever a pasted excerpt refers to and lacks becomes an [`Assumption`], never an error.
//! [`run_whole`] does the same for typed resources, whose providers then plan them.
//! Every value that depends on one carries its [`MadeUp`](morphscope_cty::MadeUp) mark.

mod assume;
mod declarations;
mod document;
mod downloads;
pub mod edit;
mod eval;
mod evaluation;
mod explain;
mod file;
mod functions;
mod hcl;
pub mod limits;
mod members;
mod module;
mod opentofu;
mod project;
mod repository;
mod run;
mod terragrunt;
mod unread;
mod used;
mod values;
mod whole;

pub use assume::{WORKSPACE, split_assumption};
pub use declarations::Declarations;
pub use downloads::DOWNLOADS;
pub use eval::UNKNOWN_FUNCTION;
pub use evaluation::{
    Arguments, Assumption, ConfigError, Context, Evaluation, Extent, History, Import, Installed, Installer, Instance,
    Lifecycle, ProviderVersion, Trigger, Wanted,
};
pub use file::{File, parse};
pub use functions::glob_matches;
pub use hcl::{ast, lexer};
pub use project::{INFERRED_CALLER, INFERRED_MODULES, join as join_path};
pub use repository::Repository;
pub use run::evaluate;
pub use terragrunt::TERRAGRUNT;
pub use used::{only_what_is_used, without_settings};
pub use values::{ENVIRONMENT_PREFIX, assignment, is_automatic};
pub use whole::{Found, Record, Surroundings, Wait, WaitsFor, WholeRun, run_whole};
