//! Readers of what Terraform and OpenTofu print for people, in whatever state it reaches a bug report.
//!
//! [`Plain`] first undoes what terminals, CI systems and Markdown did to the text. The readers then each make one
//! pass over it and pick out what they know, so it may as well be a whole issue thread.

mod claim;
mod diagnostics;
mod errors;
mod log;
mod margin;
mod panics;
mod phrase;
mod plain;
mod plan;
mod plan_values;
mod sentence;
mod versions;

pub use claim::{Claim, parse_path};
pub use errors::{MAX_ERRORS, PANIC, PrintedError, errors};
pub use log::{Log, LoggedType, Message};
pub use plain::{Line, Plain};
pub use plan::{ShownChange, ShownPlan};
pub use versions::{Tool, Version, versions};
