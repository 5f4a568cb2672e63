//! Readers of what Terraform and OpenTofu print for people, in whatever state it reaches a bug report.
//!
//! [`Plain`] first undoes what terminals, CI systems and Markdown did to the text. The readers then each make one
//! pass over it and pick out what they know, so it may as well be a whole issue thread. [`dump`] reads the values
//! and types that errors quote.

mod diagnostics;
pub mod dump;
mod errors;
mod log;
mod margin;
mod message;
mod panics;
mod phrase;
mod plain;
mod plan;
mod plan_values;
mod printed;
mod sentence;
mod type_error;
mod versions;

pub use errors::{errors, read_back};
pub use log::{Log, LoggedType, Message};
pub use message::ParsedMessage;
pub use plain::{Line, Plain};
pub use plan::{ShownChange, ShownPlan};
pub use printed::{MAX_ERRORS, PANIC, PrintedError};
pub use type_error::TypeError;
pub use versions::{Tool, Version, versions};
